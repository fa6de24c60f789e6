"""Quick forms of the runs in docs/importing.md and docs/exporting.md."""

import pytest

from benchmarks import exporting, importing
from tests.databases import needs_sqlite


@needs_sqlite
@pytest.mark.parametrize(("benchmark", "commands"), [(importing, 2), (exporting, 6)])
def test_it_prints_a_row_for_each_command(benchmark, commands, capsys):
    benchmark.main(["--sessions", "10"])
    assert capsys.readouterr().out.count(" MB |\n") == commands
