"""Which files a change is judged with, and which it is blamed for."""

import unittest

from changes import BAD, GOOD, SOUND, Repository, places


class Paths(Repository):
    def test_a_named_file_is_compared_with_the_others_and_answers_only_for_itself(self):
        self.publish(*SOUND)
        self.table(SOUND[0].replace("r1,", "n1,", 1), name="new.csv")
        self.table(BAD, name="other.csv")
        for config in "", '[[dataset]]\nfiles = ["*.csv"]\n':
            self.write("benchlint.toml", config)
            report = self.change("new.csv")
            self.assertEqual(places(report), [("duplicate-record", "new.csv", 2)])
            self.assertEqual(report["change"]["added"], 1)

    def test_a_file_that_leaves_the_test_data_brings_its_findings(self):
        self.publish(GOOD, BAD, name="fixtures/a.csv")
        self.git("mv", "fixtures", "data")
        loud = [(f["rule"], f["path"]) for f in self.change()["findings"] if f["severity"] != "note"]
        self.assertEqual(loud, [("unit-mismatch", "data/a.csv")])

    def test_results_that_become_test_data_are_removed(self):
        self.publish(*SOUND, name="data/a.csv")
        self.git("mv", "data", "fixtures")
        self.assertEqual({rule for rule, _, _ in places(self.change())}, {"removed-record"})


if __name__ == "__main__":
    unittest.main()
