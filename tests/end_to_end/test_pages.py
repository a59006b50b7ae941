"""A page stays true to the numbers that it was copied from."""

import json

from changes import Repository
from harness import findings_of

MODELS = ["Aster 1B", "Aster 3B", "Birch 7B", "Cedar 8B", "Elm 13B", "Fir 14B"]
FIRST = [(317.894, 0.0412), (142.132, 0.0873), (78.031, 0.1934), (64.646, 0.2218), (51.546, 0.3577), (47.743, 0.3849)]
AGAIN = [(298.412, 0.0437), (151.907, 0.0811), (83.266, 0.1802), (70.118, 0.2046), (49.071, 0.3761), (44.385, 0.4153)]


def readme(runs):
    slowest = round(runs[-1][0], 1)
    rows = "".join(
        f"| {model} | **{rate:.1f}** | {wait * 1000:.1f} ms | {round(rate, 1) / slowest:.2f}x |\r\n"
        for model, (rate, wait) in zip(MODELS, runs, strict=True)
    )
    best = round(runs[0][0], 1)
    return (
        f"# Results\r\n\r\nThe smallest model decodes at *{best} tok/s*, see [the logs](logs/).\r\n"
        f"It is {best / slowest:.1f}x faster ({slowest} → {best} tok/s).\r\n\r\n"
        f"| Model | Decode (tok/s) | TTFT | Speedup vs Fir 14B |\r\n|---|---|---|---|\r\n{rows}"
    )


def translation(runs):
    rows = "".join(
        f"| {model} | {rate:.1f} | {wait * 1000:.1f} |\n".replace(".", ",")
        for model, (rate, wait) in zip(MODELS, runs, strict=True)
    )
    return f"# Ergebnisse\n\n| Modell | Decode (tok/s) | TTFT (ms) |\n|---|---|---|\n{rows}"


def page(*rows):
    return "# Results\n\n| Model | Top-1 | Top-5 | Params (M) |\n|---|---|---|---|\n" + "".join(
        f"| {row} |\n" for row in rows
    )


def stale(report):
    found = findings_of(report, "summary-mismatch") + findings_of(report, "claim-mismatch")
    return sorted((finding["path"], finding["line"]) for finding in found if finding["severity"] == "warning")


class Measured(Repository):
    def measure(self, runs, name="run", build="b4101"):
        for index, (model, (rate, wait)) in enumerate(zip(MODELS, runs, strict=True)):
            record = {"model": model, "hardware": "Kestrel", "build": build, "decode_tps": rate, "ttft_s": wait}
            self.write(f"logs/{name}{index}.json", json.dumps(record))

    def setUp(self):
        super().setUp()
        self.measure(FIRST)
        self.write("README.md", readme(FIRST))
        self.write("README.de.md", translation(FIRST))
        self.commit()

    def assert_pages_give(self, runs):
        self.assertEqual(self.read("README.md"), readme(runs))
        self.assertEqual(self.read("README.de.md"), translation(runs))

    def test_one_command_makes_the_pages_right_after_measuring_again(self):
        self.measure(AGAIN)
        logs = [self.read(f"logs/run{index}.json") for index in range(6)]
        self.benchlint("check", "--fix", "--unsafe-fixes", "--fail-on", "warning", expect=0)
        self.assert_pages_give(AGAIN)
        self.assertEqual([self.read(f"logs/run{index}.json") for index in range(6)], logs)

    def test_the_fix_follows_a_committed_change(self):
        self.measure(AGAIN)
        self.commit()
        self.benchlint("check", "--since", "HEAD~", "--fix", "--unsafe-fixes", expect=0)
        self.assert_pages_give(AGAIN)

    def test_a_safe_fix_changes_no_number(self):
        self.measure(AGAIN)
        self.benchlint("check", "--since", "HEAD", "--fix", expect=0)
        self.assert_pages_give(FIRST)

    def test_logs_with_new_names_take_the_place_of_the_old(self):
        self.git("rm", "--quiet", "-r", "logs")
        self.measure(AGAIN, "later")
        self.benchlint("check", "--fix", "--unsafe-fixes", expect=0)
        self.assert_pages_give(AGAIN)

    def test_a_new_build_of_the_tool_is_the_same_set_up(self):
        self.measure(AGAIN, build="b4207")
        self.benchlint("check", "--fix", "--unsafe-fixes", expect=0)
        self.assert_pages_give(AGAIN)

    def test_no_new_number_is_written_under_the_old_build(self):
        named = translation(FIRST).replace("Ergebnisse", "Ergebnisse mit b4101")
        self.write("README.de.md", named)
        self.commit()
        self.measure(AGAIN, build="b4207")
        self.benchlint("check", "--fix", "--unsafe-fixes", expect=0)
        self.assertEqual((self.read("README.md"), self.read("README.de.md")), (readme(AGAIN), named))
        self.assertIn("README.de.md", dict(stale(self.change())))

    def test_a_raw_file_is_the_source_with_no_git(self):
        self.program("rm", "-rf", ".git")
        runs = [AGAIN[0], *FIRST[1:]]
        self.measure(runs)
        self.benchlint("check", "--fix", "--unsafe-fixes", expect=0)
        self.assert_pages_give(runs)

    def test_the_gate_reports_each_copy_at_its_stale_cell(self):
        self.measure([*FIRST[:2], AGAIN[2], *FIRST[3:]])
        report = self.change()
        self.assertEqual(stale(report), [("README.de.md", 7), ("README.md", 10)])
        finding = findings_of(report, "summary-mismatch")[1]
        self.assertEqual((finding["column"], finding["related"][0]["path"]), (14, "logs/run2.json"))
        self.assertIn("from 78.031 to 83.266 at logs/run2.json:1", finding["message"])

    def test_a_copy_of_a_copy_is_reported_at_once(self):
        self.write("README.de.md", translation(FIRST).replace("Aster", "紫菀").replace("Birch", "桦"))
        self.commit()
        self.measure([*FIRST[:2], AGAIN[2], *FIRST[3:]])
        self.assertEqual(stale(self.change()), [("README.de.md", 7), ("README.md", 10)])

    def test_a_review_shows_it_on_the_changed_line(self):
        self.measure([*FIRST[:2], AGAIN[2], *FIRST[3:]])
        words = ("check", "--since", "HEAD", "--select", "summary-mismatch", "--format")
        self.assertRegex(
            self.benchlint(*words, "github").stdout, r"::warning file=logs/run2.json,line=1,.*::README.md:10 was left"
        )
        gitlab = json.loads(self.benchlint(*words, "gitlab").stdout)
        self.assertEqual([issue["location"]["path"] for issue in gitlab], ["logs/run2.json"] * 2)
        result = json.loads(self.benchlint(*words, "sarif").stdout)["runs"][0]["results"][0]
        places = [place["physicalLocation"]["artifactLocation"]["uri"] for place in result["locations"]]
        self.assertEqual(places, ["logs/run2.json"])
        self.assertIn("README", result["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"])

    def test_a_change_that_updates_every_copy_passes(self):
        self.measure(AGAIN)
        self.write("README.md", readme(AGAIN))
        self.write("README.de.md", translation(AGAIN))
        self.assertEqual(stale(self.change()), [])

    def test_replay_ends_with_what_is_still_stale(self):
        self.measure(AGAIN)
        self.commit("Measure again")
        self.write("README.md", readme(AGAIN))
        self.commit("Update the README")
        left = json.loads(self.benchlint("replay", "--format", "json", expect=0).stdout)["still_stale"]
        since = self.git("rev-parse", "--short", "HEAD~").strip()
        self.assertEqual([(one["path"], one["line"]) for one in left], [("README.de.md", n) for n in range(5, 11)])
        self.assertIn(left[0]["since"], (since, self.git("rev-parse", "--short", "HEAD").strip()))
        self.assertIn("Still stale today: 6 lines.", self.benchlint("replay", expect=0).stdout.split("\n\n")[-1])

    def test_replay_forgets_a_change_that_was_taken_back(self):
        self.measure(AGAIN)
        self.commit()
        self.measure(FIRST)
        self.commit()
        self.assertEqual(json.loads(self.benchlint("replay", "--format", "json", expect=0).stdout)["still_stale"], [])


OLD = "Aster-50 | 76.81 | 93.17 | 25.55"
NEW = "Aster-50 | 77.24 | 93.17 | 25.55"
OTHER = "Birch-18 | 70.21 | 89.62 | 11.69"


class SingleRows(Repository):
    def after_edit(self, path, copy, before=(OLD, OTHER), after=(NEW, OTHER)):
        self.write("configs/aster/README.md", page(*before))
        self.write(path, copy)
        self.commit()
        self.write("configs/aster/README.md", page(*after))
        return stale(self.change())

    def test_a_row_of_an_overview_is_a_copy(self):
        self.assertEqual(self.after_edit("zoo.md", page("aster_50 | 76.81 | 93.17 | 25.55")), [("zoo.md", 5)])

    def test_a_copy_may_be_a_fraction_in_a_compound_cell(self):
        copy = "| Net | Accuracy |\n|---|---|\n| Aster 50 | 0.7681 / 0.9317 |\n"
        self.assertEqual(self.after_edit("zoo.md", copy), [("zoo.md", 3)])
        self.benchlint("check", "--fix", "--unsafe-fixes")
        self.assertEqual(self.read("zoo.md"), copy.replace("0.7681", "0.7724"))

    def test_a_data_file_is_reported_and_never_rewritten(self):
        index = "Models:\n- Name: aster-50\n  Metrics:\n    Top 1: 76.81\n    Top 5: 93.17\n"
        self.assertEqual(self.after_edit("configs/aster/index.yml", index), [("configs/aster/index.yml", 4)])
        self.benchlint("check", "--fix", "--unsafe-fixes")
        self.assertEqual(self.read("configs/aster/index.yml"), index)
        self.assertEqual(self.read("configs/aster/README.md"), page(NEW, OTHER))

    def test_a_sibling_page_is_no_copy(self):
        self.assertEqual(self.after_edit("configs/cedar/README.md", page(OLD)), [])

    def test_an_earlier_state_is_no_copy(self):
        self.assertEqual(self.after_edit("zoo.md", page(OLD).replace("Results", "Results of 2025-03-01")), [])

    def test_mending_a_pasted_row_leaves_its_original(self):
        pasted = OLD.replace("Aster-50", "Aster-101")
        mended = "Aster-101 | 78.24 | 94.09 | 44.55"
        self.assertEqual(self.after_edit("zoo.md", page(OLD), (pasted, OTHER), (mended, OTHER)), [])

    def test_a_number_that_is_only_rounded_anew_has_not_moved(self):
        self.assertEqual(self.after_edit("zoo.md", page(OLD), after=(OLD.replace("76.81", "76.8"), OTHER)), [])

    def test_a_source_in_a_new_unit_is_converted(self):
        table = "| Model | TTFT | Decode (tok/s) |\n|---|---|---|\n| Aster 8B | {} | 41.37 |\n| Birch 7B | 912 ms | 44.81 |\n"
        self.write("README.md", table.format("1432 ms"))
        self.write("README_zh.md", table.format("1432 ms"))
        self.commit()
        self.write("README.md", table.format("1.618 s"))
        self.benchlint("check", "--fix", "--unsafe-fixes")
        self.assertEqual(self.read("README_zh.md"), table.format("1618 ms"))

    def test_one_of_many_runs_has_a_number_by_chance(self):
        runs = "model,top_1\n" + "".join(f"Aster-50,{76.75 + n / 100:.2f}\n" for n in range(12))
        self.assertEqual(self.after_edit("runs.csv", runs), [])

    def test_two_pages_with_no_change_get_no_fix(self):
        rest = (OTHER, "Cedar-34 | 73.31 | 91.42 | 21.80", "Elm-152 | 78.32 | 94.05 | 60.19")
        self.write("README.md", page(OLD, *rest))
        self.write("README_zh.md", page(NEW, *rest))
        self.commit()
        self.assertEqual(stale(self.check()), [("README_zh.md", 5)])
        self.benchlint("check", "--fix", "--unsafe-fixes")
        self.assertEqual(self.git("status", "--porcelain"), "")


class Links(Repository):
    def lost(self, *words):
        return [(found["line"], found["message"]) for found in findings_of(self.check(*words), "invalid-source")]

    def test_a_file_that_only_its_author_has_is_named_as_ignored(self):
        self.write("README.md", "See [the runs](out/runs.csv) and [one log](out/kept.log).\n\n" + page(OLD, OTHER))
        self.write(".gitignore", "out/\n")
        self.write("out/runs.csv", "model,top1\nAster-50,76.81\n")
        self.write("out/kept.log", "done\n")
        self.commit()
        self.git("add", "--force", "out/kept.log")
        [(line, message)] = self.lost()
        self.assertEqual(line, 1)
        self.assertRegex(message, "out/runs.csv.*ignored by git")

    def test_another_letter_case_is_named(self):
        self.write("README.md", page(OLD, OTHER) + "\n[All results][raw]\n\n[raw]: Data/Runs.csv#L2\n")
        self.write("data/runs.csv", "a\n")
        [(_, message)] = self.lost()
        self.assertIn("differs in letter case from data/runs.csv", message)

    def test_a_column_of_paths_under_any_header(self):
        rows = "".join(
            f"{model},{rate},logs/{n}.log\n" for n, (model, (rate, _)) in enumerate(zip(MODELS, FIRST, strict=True))
        )
        self.write("runs.csv", "model,decode_tps,artifact\n" + rows)
        self.assertEqual(self.lost(), [])
        for n in range(5):
            self.write(f"logs/{n}.log", "done\n")
        self.assertEqual([line for line, _ in self.lost()], [7])

    def test_deleting_a_linked_file_is_the_fault_of_the_change(self):
        self.write("README.md", "See [the log](logs/a.log).\n\n" + page(OLD, OTHER))
        for n in "abcdefghij":
            self.write(f"logs/{n}.log", "done\n")
        self.commit()
        self.git("rm", "--quiet", "logs/a.log")
        self.assertEqual([line for line, _ in self.lost("--staged")], [1])

    def test_a_route_of_a_site_and_a_picture_are_left_alone(self):
        self.write("docs/index.md", "[Results](results/), ![chart](results/a.png), [code](src/)\n\n" + page(OLD, OTHER))
        self.write("docs/results.md", "# More\n")
        self.assertEqual(self.lost(), [])
