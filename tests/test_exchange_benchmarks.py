"""Small runs of the import, export and publishing benchmarks."""

import pytest

from benchmarks import exporting, importing, publishing
from tests.ci import ci_only
from tests.databases import needs_sqlite


@ci_only
@needs_sqlite
@pytest.mark.parametrize(("benchmark", "commands"), [(importing, 2), (exporting, 6), (publishing, 2)])
def test_it_prints_a_row_for_each_command(benchmark, commands, capsys):
    benchmark.main(["--sessions", "10"])
    assert capsys.readouterr().out.count(" MB |\n") == commands
