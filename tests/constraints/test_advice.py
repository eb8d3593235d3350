import pickle

from battlespace.constraints.errors import IllegalStep, Message, Position, Setting, Syntax, joined, reworded

ADVICE = Message(Setting("Add", "tags", ("leader",)), " at ", Position((6.5, 9.0)), Syntax(" with --at"), ".")


def test_a_message_is_the_text_that_a_command_prints():
    assert joined(["No leader.", "", ADVICE]) == "No leader. Add tags: [leader] at [6.5, 9] with --at."


def test_what_it_mentions_outlasts_joining_raising_and_another_process():
    error = pickle.loads(pickle.dumps(IllegalStep(joined(["No leader.", ADVICE]))))
    assert reworded(error.reason, lambda mention: type(mention).__name__) == "No leader. Setting at PositionSyntax."


def test_a_users_words_are_never_taken_for_advice():
    assert reworded("Add tags: [leader] is a name", lambda mention: "") == "Add tags: [leader] is a name"
