"""The commands, options and routes that the manual shows exist."""

import re
import shlex

import pytest

from grader import cli
from grader.api.routes import api
from tests.docs.manual import CHECKOUT, PAGES, blocks, code_spans, section, tables, text

COMMAND = re.compile(r"(?:manage\.py|(?<![\w-])grader) ([a-z][^#'\n]*)")
OPTION = re.compile(r"--[a-z-]+")


def parser_of_each_command():
    (commands,) = [action for action in cli.build_parser()._actions if action.dest == "command"]
    return commands.choices


def rows_of_table(heading):
    return tables(section("docs/commands.md", heading))[0][1:]


def documented_usages():
    usages = []
    for usage, _meaning in rows_of_table("Commands"):
        usages += code_spans(usage)
    return usages


def check_program(path, arguments):
    """A benchmark or a training script builds its parser as it runs, so its source is searched."""
    source = path.read_text(encoding="utf-8")
    for option in OPTION.findall(" ".join(arguments)):
        assert f'"{option}"' in source, f"{path} has no {option}"


def check_command(line):
    words = shlex.split(line.replace("[", "").replace("]", ""))
    options, rest = cli.build_parser().parse_known_args(words)
    if options.command == "benchmark" and options.name != "NAME":
        check_program(CHECKOUT / "benchmarks" / options.name / "__main__.py", rest)
    elif options.command == "test":
        assert all((CHECKOUT / path).exists() for path in rest), line
    else:
        assert rest == [], line


@pytest.mark.parametrize("page", PAGES)
def test_the_command_lines_are_accepted(page):
    code = "\n".join([*blocks(text(page), "sh"), *code_spans(text(page))])
    for line in COMMAND.findall(code):
        check_command(line)
    for module, arguments in re.findall(r"python -m (training\S*)(.*)", code):
        path = CHECKOUT / module.replace(".", "/")
        check_program(path / "__main__.py" if path.is_dir() else path.with_suffix(".py"), [arguments])


def test_the_table_of_commands_has_them_all():
    assert {usage.split()[0] for usage in documented_usages()} == set(parser_of_each_command())


@pytest.mark.parametrize("usage", documented_usages())
def test_a_command_has_the_options_and_choices_shown(usage):
    actions = parser_of_each_command()[usage.split()[0]]._option_string_actions
    assert set(OPTION.findall(usage)) <= set(actions)
    for option, choices in re.findall(r"(--[a-z-]+) (\w+\|[\w|]+)", usage):
        assert set(choices.split("|")) == set(actions[option].choices)


def test_the_options_that_settle_a_file_belong_to_both_commands():
    shown = [span for span in code_spans(section("docs/commands.md", "Commands")) if span.startswith("--")]
    for command in ("grade", "preview"):
        actions = parser_of_each_command()[command]._option_string_actions
        assert {option.split()[0] for option in shown} <= set(actions)


def test_the_benchmarks_are_those_listed():
    (meaning,) = [meaning for usage, meaning in rows_of_table("Commands") if "benchmark" in usage]
    programs = CHECKOUT.glob("benchmarks/*/__main__.py")
    assert set(code_spans(meaning)) == {program.parent.name for program in programs}


def test_the_routes_are_those_listed():
    listed = set()
    for route, methods, _notes in rows_of_table("API"):
        for method in methods.split(", "):
            listed.add((method, route.strip("`")))
    served = set()
    for route, methods in api.get_openapi_schema(path_prefix="/")["paths"].items():
        for method in methods:
            served.add((method.upper(), re.sub(r"\w+_id", "id", route)))
    assert listed == served
