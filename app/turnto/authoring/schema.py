"""The book format as a JSON Schema, for editors: pydantic's own, with the short forms and each key's meaning."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from turnto import paths
from turnto.book.base import MAX_FIGURE, checked_id, checked_span, one_or_many
from turnto.book.loading import rule_set_ids
from turnto.book.model import Book
from turnto.book.reading import read_toml
from turnto.book.script import FOE_KEYS, VERBS, ShortForm

Schema = dict[str, Any]

# Editors' patterns have no class for the letters of every alphabet, so this names the ASCII that an id cannot have.
_ID_WORD = r"[^\x00-\x2f\x3a-\x60\x7b-\x7f]+"
_ID = f"^{_ID_WORD}(-{_ID_WORD})*$"
_SPAN = r"^\s*-?[0-9]{1,6}( ?[-–] ?-?[0-9]{1,6}| [Oo][Rr] ([Mm][Oo][Rr][Ee]|[Ll][Ee][Ss][Ss]))?\s*$"
_SECTION_NUMBER = "^0*[0-9]{1,6}$"


class _AsWritten(GenerateJsonSchema):
    """Describes what an author may write in TOML, where pydantic would describe what that is turned into."""

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> Schema:
        reader, long_form = schema["function"]["function"], self.generate_inner(schema["schema"])
        if reader is one_or_many:
            return {"anyOf": [long_form["items"], long_form]}
        if reader is checked_span:
            return {"anyOf": [{"type": "integer"}, {"type": "string", "pattern": _SPAN}]}
        assert isinstance(reader, ShortForm), f"the schema does not know what {reader} accepts"
        # The table may not have been described yet, as a step can hold steps.
        return {"anyOf": [long_form], "shortFor": reader.key}

    def function_after_schema(self, schema: core_schema.AfterValidatorFunctionSchema) -> Schema:
        inner = self.generate_inner(schema["schema"])
        return inner | {"pattern": _ID} if schema["function"]["function"] is checked_id else inner

    def nullable_schema(self, schema: core_schema.NullableSchema) -> Schema:
        """TOML has no null."""
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Schema:
        """An editor fills in a key with its default, which is of no help if that is empty."""
        return super().default_schema(schema) if schema.get("default") else self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def book_schema() -> Schema:
    """In draft 7, which is the latest that Taplo reads in full."""
    book = Book.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_AsWritten)
    tables: dict[str, Schema] = book.pop("$defs")
    _add_short_forms(tables)
    tables["Step"]["oneOf"] = [{"required": [verb]} for verb in VERBS]
    _describe({"Book": book, **tables})
    keys = book["properties"]
    book["required"].remove("id")
    keys["rules"]["anyOf"] = [{"enum": rule_set_ids()}, {"type": "string"}]
    keys["sections"] |= {"propertyNames": {"pattern": _SECTION_NUMBER}, "minProperties": 1}
    keys["places"] = {key: keys["places"][key] for key in ("type", "description")}
    keys["places"] |= {"propertyNames": {"pattern": _ID}, "additionalProperties": {"type": "string"}}
    _allow_own_score_names(book, tables)
    head = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return head | book | {"title": "A turnto book", "description": "A gamebook in one file.", "definitions": tables}


def _ref(table: str) -> Schema:
    return {"$ref": f"#/definitions/{table}"}


def _add_short_forms(tables: dict[str, Schema]) -> None:
    """Allows the bare value of a table's main key, and `true` for a table that needs no key."""
    for step_key in tables["Step"]["properties"].values():
        if main_key := step_key.pop("shortFor", None):
            forms = step_key["anyOf"]
            table = tables[forms[0]["$ref"].rpartition("/")[2]]
            bare = table["properties"][main_key]
            # A table in this place is always the long form, and never a sum.
            forms += [dict(form) for form in bare.get("anyOf", [bare]) if "$ref" not in form]
            if not table.get("required"):
                forms.append({"const": True})


def _describe(tables: dict[str, Schema]) -> None:
    meanings = read_toml(paths.CONTENT / "book-keys.toml")
    meanings["Foe"] |= {key: meanings["Foe"][ours] for ours, keys in FOE_KEYS.items() for key in keys}
    for name, table in tables.items():
        # The model's name and docstring are written for programmers.
        table.pop("title", None)
        table.pop("description", None)
        for key in table["properties"].keys() & meanings.get(name, {}).keys():
            table["properties"][key] = {"description": meanings[name][key], **table["properties"][key]}


def _allow_own_score_names(book: Schema, tables: dict[str, Schema]) -> None:
    """Lets a foe's two figures have any names, but only where the book has a rule set file, which may coin them."""
    foe = tables["Foe"]
    tables["BundledFoe"] = foe
    figure = {"type": "integer", "minimum": 0, "maximum": MAX_FIGURE}
    tables["Foe"] = {key: value for key, value in foe.items() if key != "allOf"} | {"additionalProperties": figure}
    tables["Foe"] |= {"minProperties": 3, "if": {"required": ["damage"]}}
    tables["Foe"] |= {"then": {"minProperties": 4, "maxProperties": 4}, "else": {"maxProperties": 3}}
    foes, steps = {"items": _ref("BundledFoe")}, {"items": _ref("BundledStep")}
    fight = foes | {"properties": {"foes": foes}}
    tables["BundledStep"] = {"properties": {"fight": fight, "then": steps, "else": steps}}
    with_steps = {"items": {"properties": {"do": steps}}}
    section = {"properties": {"do": steps, "options": with_steps, "choices": with_steps}}
    book["if"] = {"properties": {"rules": {"enum": rule_set_ids()}}}
    book["then"] = {"properties": {"sections": {"additionalProperties": section}}}
