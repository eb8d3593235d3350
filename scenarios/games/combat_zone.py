"""The parts that `invent` joins into a scenario, as their data files hold them."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ...constraints.schema import NameOf, Names, Schema, Several, Text, Word
from ..catalogue import built_in_document

# Each sort of part has a file, and its name in a sentence.
SORTS = {"deployments": "deployment", "layouts": "objective layout", "wins": "way to win", "twists": "twist"}

Fact = Annotated[str, BeforeValidator(NameOf("fact"))]
Fragment = dict[str, Any]  # some keys of a scenario file, in which `$word` stands for one of the parts' words


class Addition(Schema):
    """What goes into a scenario: `adds` always, and each of `when` if some part provides that fact."""

    adds: Fragment = Field(default_factory=dict)
    when: dict[Fact, Fragment] = Field(default_factory=dict)

    def fragments(self, facts: Collection[str]) -> Iterator[Fragment]:
        yield self.adds
        yield from (fragment for fact, fragment in self.when.items() if fact in facts)


class Part(Addition):
    """A part of a scenario. It joins only parts that provide all that it `needs`, and nothing that it `avoids`."""

    id: Word = ""
    sort: str = ""
    about: Text
    needs: Several[Fact] = ()
    provides: Several[Fact] = ()
    avoids: Several[Fact] = ()
    names: Several[Text] = ()  # one of them goes into the scenario's name
    words: dict[str, Text] = Field(default_factory=dict)


class Common(Schema):
    facts: dict[Word, Text]
    words: dict[str, Text]
    opening: Addition
    closing: Addition
    comments: dict[str, Text]


@cache
def common() -> Common:
    """Read what all invented scenarios share."""
    document = built_in_document("parts", "common")
    return document.validated(Common, Names(known={"fact": list(document.data["facts"])}))


@cache
def all_parts() -> tuple[Part, ...]:
    """Read every part from which a scenario may be invented."""
    names, documents = Names(known={"fact": common().facts}), {sort: built_in_document("parts", sort) for sort in SORTS}
    return tuple(
        document.part(key).validated(Part, names).model_copy(update={"id": key, "sort": sort})
        for sort, document in documents.items()
        for key in document.data
    )
