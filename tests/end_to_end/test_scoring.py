"""The rules that compare records: what their fixtures cannot say."""

import random
import tomllib
import unittest

from harness import ROOT, Sandbox, findings_of, rules_of

HEADER = "model,hardware,tps,notes\n"
COMPARING = "contradiction,outlier,hidden-setting,trend-break,copied-measurement,name-variant"


def table(*rows: tuple[float, str]) -> str:
    return HEADER + "".join(f'Aster 8B,Kestrel,{rate},"{notes}"\n' for rate, notes in rows)


class HiddenSettings(Sandbox):
    def test_the_printed_lines_declare_the_setting(self) -> None:
        sides = {
            "a key": ("Governor = Performance.", "governor=powersave; warm"),
            "a key with a dash": ("power-limit: 450W", "power-limit: 212.5W"),
            "an option": ("run with --poll 50", "run with --poll=0"),
            "a key on one side": ("stock", "stock; tdp=17.5"),
            "a word": ("laptop", "laptop, Battery"),
            "a word against no notes": ("", "throttled"),
            "a known setting on one side": ("EAGLE3", ""),
        }
        for name, (fast, slow) in sides.items():
            with self.subTest(name):
                self.write("benchlint.toml", "")
                self.write("a.csv", table((41.2, fast), (29.8, slow), (40.7, fast), (30.3, slow)))
                self.assertEqual(rules_of(self.check("a.csv", "--select", COMPARING)), ["hidden-setting"])
                lines = [line.lstrip(" |") for line in self.benchlint("check", "--all", "a.csv").stdout.splitlines()]
                at = lines.index("[settings]")
                self.write("benchlint.toml", "\n".join(lines[at : at + 2]))
                self.assertEqual(rules_of(self.check("a.csv", "--select", COMPARING)), [])

                self.write("a.csv", table((41.2, fast), (29.8, slow), (33.7, fast), (30.3, slow)))
                self.assertEqual(rules_of(self.check("a.csv", "--select", COMPARING)), ["contradiction"])


class Fingerprints(Sandbox):
    def fingerprint(self, *rates: float) -> str:
        self.write("a.csv", table(*((rate, "") for rate in rates)))
        (finding,) = findings_of(self.check("a.csv"), "contradiction")
        return str(finding["fingerprint"])

    def test_a_group_keeps_its_fingerprint_until_what_was_judged_changes(self) -> None:
        first = self.fingerprint(41.2, 29.8, 40.7)
        self.assertEqual(self.fingerprint(29.8, 40.7, 41.2), first)
        self.assertEqual(self.fingerprint(41.2, 29.8, 40.7, 41.0), first)
        self.assertNotEqual(self.fingerprint(41.2, 28.9, 40.7), first)
        self.assertNotEqual(self.fingerprint(41.2, 29.8, 40.7, 55.5), first)
        self.assertEqual(self.fingerprint(41.2, 29.8), self.fingerprint(29.8, 41.2))

    def test_no_fingerprint_or_score_depends_on_the_order_of_the_rows(self) -> None:
        rng = random.Random(4)
        notes = ["", "", "threads=4", "threads=8", "fa=1", "fa=0 threads=4", "mode=eco", "mode=max"]
        rows = {
            f"Aster {size}B,{rng.choice(['Kestrel', 'Kestrel', 'kestrel'])},{context},"
            f"{400 / size * rng.choice([1] * 12 + [0.7, 1.4, 9]) * rng.uniform(0.98, 1.02):.2f},{rng.choice(notes)}\n"
            for size in range(1, 40)
            for context in (512, 2048, 8192)
            for _ in range(rng.choice([1, 1, 2, 6]))
        }
        seen = []
        for _ in range(4):
            self.write("a.csv", "model,hardware,ctx,tps,notes\n" + "".join(rng.sample(sorted(rows), len(rows))))
            found = self.check("a.csv", "--select", "contradiction,outlier,hidden-setting,trend-break")["findings"]
            seen.append({(each["rule"], each["fingerprint"], each["count"], each["score"]) for each in found})
        self.assertLessEqual({"contradiction", "outlier", "trend-break"}, {each[0] for each in seen[0]})
        for other in seen[1:]:
            self.assertEqual(other, seen[0])


class LargeGroups(Sandbox):
    def test_a_finding_counts_every_row_and_lists_a_hundred(self) -> None:
        rows = [(round(40 + row / 10000, 4), f"seed={row}") for row in range(5000)]
        self.write("a.csv", table(*rows[:2000], (29.5, "seed=x"), (400.5, "seed=y"), *rows[2000:]))
        report = self.check("a.csv", "--select", COMPARING)
        found = [(each["rule"], each["line"], each["count"], len(each["related"])) for each in report["findings"]]
        self.assertEqual(found, [("contradiction", 2002, 5001, 100), ("outlier", 2003, 5002, 99)])

    def test_rows_are_compared_however_many_builds_there_are(self) -> None:
        rows = [(20 + row, f"b{1000 + row}") for row in range(300)]
        self.write("a.csv", table(*rows, (99.5, "b1299")))
        (finding,) = self.check("a.csv", "--select", COMPARING)["findings"]
        self.assertEqual((finding["rule"], finding["line"], finding["count"]), ("contradiction", 302, 2))


class ExtremeNumbers(Sandbox):
    def test_every_score_is_a_share(self) -> None:
        rng = random.Random(2)
        values = ["1.7e308", "1e308 ± 1e308", "1e-300", "5e-324", "0", "-3", "41.2", "41.2 ± 90", "200+", "OOM", ""]
        sizes = ["0", "1", "2", "99999999", "100000000", "32k", ""]
        rows = (
            f"Aster {rng.randrange(30)}B,Kestrel,{rng.choice(sizes)},{rng.choice(values)},{rng.choice(values)},{row}\n"
            for row in range(900)
        )
        self.write("a.csv", "model,hardware,ctx,throughput,latency,row\n" + "".join(rows))
        found = self.check("a.csv", "--select", COMPARING)["findings"]
        self.assertLessEqual({"contradiction", "trend-break"}, {each["rule"] for each in found})
        for each in found:
            self.assertTrue(0 <= each["score"] <= 1, each)


class Changes(Sandbox):
    def test_of_two_rows_the_new_one_is_blamed(self) -> None:
        self.write("a.csv", table((41.2, "")))
        self.commit()
        self.write("a.csv", table((29.8, ""), (41.2, "")))
        self.assertEqual([each["line"] for each in findings_of(self.check("--since", "HEAD"), "contradiction")], [2])

    def test_a_large_import_does_not_overrule_the_spelling_in_use(self) -> None:
        self.write("a.csv", table((41.2, "")))
        self.commit()
        self.write("b.csv", HEADER + "Aster 1B,KESTREL,200.1,\nAster 3B,KESTREL,90.1,\n")
        self.git("add", "b.csv")
        (finding,) = findings_of(self.check("--since", "HEAD"), "name-variant")
        self.assertEqual((finding["path"], finding["count"]), ("b.csv", 2))


class BadDeclarations(Sandbox):
    def test_each_is_refused_at_its_line(self) -> None:
        faults = {
            "[settings]\ngovernor = 'governor=(\\w+'": "missing )",
            "[settings]\ngovernor = '(?<=a)b'": "pattern",
            "[settings]\ngovernor = 3": "governor",
            "[aliases.hardware]\nKestrel = ['']": "empty",
            "[aliases]\nhardwre = { Kestrel = ['K1'] }": "hardware",
            "[aliases]\ncontext = { long = ['32k'] }": "not a name",
            "[facts]\nhardware = [{ name = 'Kestrel' }]": "gb_per_s",
            "[facts]\nhardware = [{ name = 'Kestrel', gb_per_s = -1 }]": "above 0",
            "[facts]\nhardware = [{ name = 'Kestrel', gb_per_s = 'fast' }]": "number",
            "[facts]\nmodel = [{ name = 'Aster', active_billion = 8 }]": "active_billions",
        }
        self.write("a.csv", table((41.2, "")))
        for lines, cause in faults.items():
            for name, first_line, flag in (
                ("config.toml", "# Ours.", "--config"),
                ("schema.toml", 'extends = "llm-inference"', "--schema"),
            ):
                with self.subTest(lines=lines, file=name):
                    self.write(name, f"{first_line}\n{lines}\n")
                    message = self.refusal("check", "a.csv", flag, name)
                    self.assertIn(f"{name}:3", message)
                    self.assertIn(cause, message)


class Facts(unittest.TestCase):
    def test_each_cites_a_source_or_says_that_it_has_none(self) -> None:
        paths = sorted((ROOT / "schemas/facts").glob("*.toml"))
        self.assertTrue(paths)
        for path in paths:
            document = tomllib.loads(path.read_text(encoding="utf-8"))
            for fact in (fact for facts in document["facts"].values() for fact in facts):
                with self.subTest(fact["name"]):
                    self.assertNotEqual(fact.get("source") in document["citations"], fact.get("unverified", False))


if __name__ == "__main__":
    unittest.main()
