"""The team file: one player's models, as YAML, JSON or a spreadsheet's CSV."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from math import isclose
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from ..constraints.errors import NEAR_MISS, BadInput, closest, unknown
from ..constraints.limits import MOST_MODELS, MOST_PIECES
from ..constraints.model.game import Game, TeamDefaults
from ..constraints.model.pieces import GONK, LEADER, Piece
from ..constraints.model.teams import Team
from ..constraints.schema import COST_KEYS, KeyProblem, NameOf, Names, Schema, Text, Whole, Word
from ..constraints.words import keyword, printable
from ..geometry.lengths import BY, FULL_WIDTH, INCHES_PER, in_unit, parse_size
from ..geometry.tape import TAPES
from .formats.document import FORMAT, Document, is_json_file, is_spreadsheet, parse_document, read_text
from .setups.schema import Skill, team_keys

_CHARACTER = "character"  # in a game with Gonks, the rank of all others but the Leader

# In millimetres. A smaller bare number may have been meant as inches or centimetres.
_SMALLEST_BARE, _SMALLEST_BASE, _LARGEST_BASE = 15, 5, 200


def _base(value: object) -> float:
    """Parse a base's size. Bases are sold by the millimetre, so a bare number is that, unlike any other length."""
    if re.search(rf"\d\D{{0,4}}({BY}) ?\d|(?i:oval)", str(value)[:80]):
        raise ValueError(f"bases are round here, and {str(value)[:80]} is not. Give its longer length alone")
    inches = parse_size(value, "mm")
    millimetres = in_unit(inches, "mm")
    if millimetres < _SMALLEST_BARE and str(value).strip()[-1].isnumeric():
        raise ValueError(f"{value} is too small to be millimetres. Give its unit, such as 27mm or 1in")
    if not _SMALLEST_BASE <= millimetres <= _LARGEST_BASE:
        raise ValueError(f"a base is {_SMALLEST_BASE} to {_LARGEST_BASE} mm across, not {value}. Is the unit right?")
    return inches


def _figure(value: object) -> int:
    """Parse `30`, `30.0`, `+2`, `3E+01` or `30 EB`. Three zeros after a point may be thousands, and are refused."""
    text = str(value).translate(FULL_WIDTH).strip().lower()
    if re.fullmatch(r"[0-9]([.,][0-9]+)?e\+?0?[0-3]", text):
        text = f"{float(text.replace(',', '.')):.12g}"
    match = re.fullmatch(r"\+?([0-9]{1,4})([.,]00?)?\s*(ebs?|pts?|points?)?", text)
    if not match:
        raise ValueError(f'expected a whole number from 0 to 9999, not "{printable(str(value))[:40]}"')
    return int(match[1])


def _keywords(value: object) -> list[object]:
    items = value if isinstance(value, list | tuple) else [value]
    parts = [part for item in items for part in (re.split("[,;|/\n]", item) if isinstance(item, str) else [item])]
    return [part for part in parts if part is not None and str(part).strip()]


def _skills(value: object, info: ValidationInfo) -> object:
    if not isinstance(value, dict):
        raise ValueError("expected skills with their numbers, such as {influence: 2, tech: 1}")
    known = info.context.known["skill"] if info.context else {}
    for skill in value:
        if keyword(str(skill)) not in known:
            raise KeyProblem(skill, unknown("skill", skill, known))
    return {known[keyword(str(skill))]: score for skill, score in value.items() if score is not None}


class _RankOrCardWord(NameOf):
    """A rank or, in a game with characters, a card's word for one, such as Specialist. A near miss is neither."""

    def __call__(self, value: object, info: ValidationInfo) -> str:
        ranks, word = info.context.known["rank"] if info.context else (), keyword(str(value)[:80])
        is_like_a_rank = any(rank in word for rank in ranks) or closest(word, ranks, NEAR_MISS)
        is_card_word = _CHARACTER in ranks and word[:1].isalpha() and not is_like_a_rank
        return NameOf("keyword" if is_card_word else self.sort)(value, info)


_Figure = Annotated[int, BeforeValidator(_figure)]


class _Entry(Schema):
    other_keys = COST_KEYS

    name: Text
    rank: Annotated[str, BeforeValidator(_RankOrCardWord("rank"))] | None = None
    eb: _Figure | None = None
    free: bool = False
    gear: _Figure = 0
    rewards: Text | None = None
    base: Annotated[float, BeforeValidator(_base)] | None = None
    keywords: Annotated[tuple[Word, ...], BeforeValidator(_keywords)] = ()
    skills: Annotated[dict[Skill, _Figure], BeforeValidator(_skills)] = Field(default_factory=dict)
    count: _Figure = 1

    def tags(self, ranks: Iterable[str]) -> tuple[str, ...]:
        """List its tags, a card's word among them, with the rank first, even where that was typed as a keyword."""
        held = [rank for rank in ranks if rank in (self.rank, *self.keywords)]
        card_word = [self.rank] if self.rank and self.rank != _CHARACTER else []
        return tuple(dict.fromkeys((*held, *card_word, *self.keywords)))

    @model_validator(mode="after")
    def _one_rank(self) -> Self:
        typed = (self.rank, *self.keywords)
        if GONK in typed and (LEADER in typed or self.rank == _CHARACTER):
            raise ValueError(f"{self.name} cannot be both a Gonk and a Leader or other character")
        return self


class TeamSchema(Schema):
    format: Whole = FORMAT
    name: Text | None = None
    street_cred: _Figure = 0
    rewards: Text | None = None
    models: tuple[_Entry, ...] = Field(max_length=MOST_PIECES)


def ranks_of(game: Game) -> list[str]:
    """List what a team file may give as a rank."""
    ranks = list(game.team.ranks)
    return [*ranks[:1], _CHARACTER, *ranks[1:]] if GONK in ranks else ranks


def read_team(source: Path | Mapping[str, Any], game: Game, measures: Mapping[str, float]) -> Team:
    """Read a team from a file, or from what `team_data` gives. One with no name takes that of its file."""
    skill_words = {**game.skill_words, **{skill: skill for skill in game.skills}}
    document = _document(source, skill_words) if isinstance(source, Path) else Document("team", dict(source))
    if "pieces" in document.require_keys("a team", "models:"):
        raise document.refusal((("pieces",), 'this is a table or a kit, not a team, which lists "models".'))
    names = Names(game.units, {"rank": ranks_of(game), "skill": skill_words})
    typed = document.validated(TeamSchema, names)
    if not 1 <= (size := sum(entry.count for entry in typed.models)) <= MOST_MODELS:
        raise document.refusal((("models",), f"a team has 1 to {MOST_MODELS} models, and this one has {size}."))
    kind, models = game.kinds["model"], []
    for entry in typed.models:
        form = kind.form(measures, entry.base).rounded(TAPES[game.units].round_size)
        skills = tuple((skill, entry.skills[skill]) for skill in game.skills if skill in entry.skills)
        model = Piece("", "model", kind.traits, form, name=entry.name, tags=entry.tags(game.team.ranks), skills=skills)
        model = replace(model, eb=entry.eb, free=entry.free, gear_cost=entry.gear, rewards=entry.rewards)
        models += [model] * entry.count
    file_name = " ".join(printable(source.stem).split()) if isinstance(source, Path) else ""
    return Team(typed.name or file_name or "Team", typed.street_cred, tuple(models), typed.rewards)


def _document(path: Path, skill_words: Mapping[str, str]) -> Document:
    if is_spreadsheet(path, text := read_text(path)):
        from .spreadsheet.pieces import team_document

        return team_document(text, str(path), skill_words)
    document = parse_document(text, str(path), is_json_file(path))
    for number, line in enumerate(text.splitlines(), 1):
        # YAML would read `Ganger #2` as `Ganger` and a comment.
        if cut := re.fullmatch(r"[ -]*name: +([^\s\"'#][^#]*(?<! ) #\w.*|#\w.*)", line[:1000], re.IGNORECASE):
            raise BadInput(f'{path}:{number}  a # starts a comment. To keep it, write name: "{printable(cut[1])}"')
    return document


def team_data(team: Team, game: Game) -> dict[str, Any]:
    """Return a team as the data of its file. Only neighbours share a count, so that the order is kept."""
    models = [_entry_data(model, len(list(run)), game.team) for model, run in groupby(team.models)]
    return {"format": FORMAT, **team_keys(team, game), "models": models}


def _entry_data(model: Piece, count: int, usual: TeamDefaults) -> dict[str, Any]:
    inches = model.form.diameter or 0.0
    millimetres = in_unit(inches, "mm", 1)
    exact = millimetres * INCHES_PER["mm"]
    rank = next((tag for tag in model.tags if tag in usual.ranks), None)
    data = {
        "name": model.name,
        "rank": rank,
        usual.cost_key: model.eb,
        "free": model.free or None,
        "gear": model.gear_cost or None,
        "rewards": model.rewards,
        "base": f"{millimetres}mm" if isclose(inches, exact, abs_tol=6e-5) else f"{inches}in",
        "keywords": [tag for tag in model.tags if tag != rank] or None,
        "skills": dict(model.skills) or None,
        "count": count if count > 1 else None,
    }
    return {key: value for key, value in data.items() if value is not None}
