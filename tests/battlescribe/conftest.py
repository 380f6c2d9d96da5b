from itertools import count

import pytest

from listbuilder import check
from listbuilder.formats.battlescribe.reader import read_roster
from tests.battlescribe import builder as b
from tests.battlescribe.support import load


class Trial:
    """A small game that is written as one of the two programs writes it, and checks rosters of that program.

    It has the cost types "pts" and "fame", the catalogue "Folk" and, unless others are given, the force "Host".
    """

    def __init__(self, folder, is_new_recruit, parts, system, catalogues):
        forces = [] if any(one.wrapper == "forceEntries" for one in system) else [b.force_entry("Host")]
        game = b.system("Trial", b.cost_type("pts"), b.cost_type("Fame"), *forces, *system)
        self.data = b.Data(game, b.catalogue("Folk", *parts), *catalogues)
        self.game = load(folder, self.data, "json" if is_new_recruit else "xml")
        self.write = b.as_json if is_new_recruit else b.as_xml

    def __call__(self, *contents, limit=None):
        """Checks a roster of these forces and cost limits. Any picks stand in one Host."""
        outer = [one for one in contents if isinstance(one, b.Force | b.Part)]
        picks = [one for one in contents if not isinstance(one, b.Force | b.Part)]
        host = [b.force("Host", "Folk", *picks)] if picks else []
        roster = self.data.roster(*host, *outer, *([] if limit is None else [b.cost_limit(limit)]))
        return check(read_roster(self.write(roster), "army.ros", self.game), self.game)

    def errors(self, *contents, **more):
        return [problem.message for problem in self(*contents, **more).problems if problem.severity == "error"]

    def codes(self, *contents, **more):
        return [problem.code for problem in self(*contents, **more).problems]

    def total(self, *contents, **more):
        report = self(*contents, **more)
        assert "unsupported-feature" not in [problem.code for problem in report.problems]
        return report.total


def _maker(tmp_path, is_new_recruit):
    folders = (tmp_path / f"{'nr' if is_new_recruit else 'bs'}-{number}" for number in count())
    return lambda *parts, system=(), catalogues=(): Trial(next(folders), is_new_recruit, parts, system, catalogues)


@pytest.fixture
def bs(tmp_path):
    """Makes a `Trial` of BattleScribe's from the parts of its catalogue."""
    return _maker(tmp_path, False)


@pytest.fixture
def nr(tmp_path):
    """Makes a `Trial` of New Recruit's."""
    return _maker(tmp_path, True)


@pytest.fixture(params=["bs", "nr"])
def either(request):
    """Makes a `Trial` of each program in turn."""
    return request.getfixturevalue(request.param)
