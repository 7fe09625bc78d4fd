"""`goscl explore`, which asks on standard error and reads its answers from standard input."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goscl_gui.cli.arguments import AsJson, Source, takes_table
from goscl_gui.cli.console import note, say, say_json, working
from goscl_gui.errors import InputError
from goscl_gui.whole_file import stamp_of
from goscl_gui.wording import counted

if TYPE_CHECKING:
    from goscl_gui.analysis.exploration.question import Question
    from goscl_gui.analysis.exploration.state import Exploration
    from goscl_gui.document.document import Document

_CHOICES = "yes, no, later, undo, quit, or a rule such as a -> b"


@takes_table
def explore(
    source: Source,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The .goscl project that keeps every answer.")
    ],
    given: Annotated[
        list[str] | None, typer.Option(metavar="RULE", help='Background knowledge, such as "a, b -> c"; repeatable.')
    ] = None,
    no_objects: Annotated[bool, typer.Option("--no-objects", help="Start from none of the table's objects.")] = False,
    as_json: AsJson = False,
) -> None:
    """Complete a table by attribute exploration. It asks one implication at a time; give a project to resume.

    Example: goscl explore sample:quadrilaterals -o shapes.goscl
    """
    from goscl_gui.document.edits.exploration import exploration_of, start_exploring, with_exploration
    from goscl_gui.document.project.project_file import is_project, save_project

    if not is_project(output):
        raise InputError(f"{output}: an exploration is kept in a project. End the name in .goscl.")
    source.check_output(output, updates_project=True)
    if output.exists() and not (Path(source.table).exists() and output.samefile(source.table)):
        raise InputError(
            f"{output} exists, and its answers would be lost. Give it as TABLE to resume, or another name."
        )
    stamp = stamp_of(output)
    document = source.open().document
    if document.exploration is None:
        document = start_exploring(document, no_objects)
    elif no_objects:
        raise InputError("The project's exploration has begun, so --no-objects does not apply. Leave it out.")
    state = exploration_of(document)
    document = with_exploration(document, state, state.resumed().given(*given or ()))
    while True:
        save_project(output, document, known=[stamp])
        stamp = stamp_of(output)
        with working("Seeking a question") as report:
            state = exploration_of(document, lambda done: report("Seeking a question", done))
            question = state.question
        following = None if question is None else _answer(document, state, question)
        if following is None:
            break
        document = with_exploration(document, state, following)
    _report(state, output, as_json)


def _ask(prompt: str) -> str:
    note(prompt)
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.strip()


def _answer(document: "Document", state: "Exploration", question: "Question") -> "Exploration | None":
    """Ask until there is an answer that can be taken. None means that the user has quit."""
    while True:
        try:
            reply = _ask(f"\n{question.text}\n({_CHOICES})")
            match reply.casefold():
                case "y" | "yes":
                    return state.accepted()
                case "n" | "no":
                    return _counterexample(document, state, question)
                case "l" | "later":
                    return state.postponed()
                case "u" | "undo":
                    if state.answers:
                        return state.without(-1)
                    note("There is no answer to take back.")
                case "q" | "quit":
                    return None
                case _:
                    return state.given(reply)
        except InputError as error:
            note(str(error))
        except EOFError:
            return None


def _counterexample(document: "Document", state: "Exploration", question: "Question") -> "Exploration":
    from goscl_gui.document.edits.exploration import first_cells

    name = _ask("Name of a counterexample:")
    note("Enter keeps the cell in brackets; ? is unknown, and NA is no value.")
    cells = {column: _ask(f"{column} [{cell}]:") or cell for column, cell in first_cells(document, question).items()}
    return state.refuted(name, cells)


def _report(state: "Exploration", output: Path, as_json: bool) -> None:
    ended = state.question is None and not state.open_questions
    rest = "No question is left." if ended else "Give that project as TABLE to go on."
    note(f"{counted(len(state.implications), 'accepted rule')}, kept in {output}. {rest}")
    if as_json:
        rules = [{"premise": each.premise, "conclusion": each.conclusion} for each in state.implications]
        say_json({"ended": ended, "implications": rules, "objects": len(state.context.objects), "file": str(output)})
        return
    for implication in state.implications:
        say(str(implication))


COMMANDS = (explore,)
