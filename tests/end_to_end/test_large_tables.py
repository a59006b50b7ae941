"""The size of a table changes no result, or the summary says what was left out."""

import unittest

from harness import Sandbox, findings_of, rules_of


class LargeTables(Sandbox):
    def test_cells_keep_their_own_units_in_a_long_table(self):
        for count in (498, 600):
            units = ["ms", "tok/s", "tok/s"]
            rows = [f"Aster {n // 3}B,case {n % 3},{40 + n / 7:.2f} {units[n % 3]}\n" for n in range(count)]
            self.write("a.csv", "model,scenario,value\n" + "".join(rows))
            report = self.check("a.csv", expect=0)
            self.assertEqual(report["summary"]["records"], count)
            self.assertNotIn("invalid-value", rules_of(report))

    def test_a_subtotal_is_no_record_in_a_long_table(self):
        rows = [f"Aster {number}B,{40 + number % 9}.5\n" for number in range(1, 6000)]
        rows.insert(100, "Total,4321.5\n")
        self.write("a.csv", "model,tok/s\n" + "".join(rows))
        self.assertEqual(self.check()["summary"]["records"], 5999)

    def test_each_of_hundreds_of_averages_is_checked(self):
        lines = ["Model,tok/s,TTFT (ms),Power (W)"]
        for block in range(400):
            rows = [[10 + (block * 37 + run * 11 + at * 53) % 89 + run / 7 for at in range(3)] for run in range(4)]
            means = [sum(column) / 4 for column in zip(*rows, strict=True)]
            means[0] += 5 if block == 250 else 0
            for name, row in [*((f"Aster {block} p{run}", row) for run, row in enumerate(rows)), ("Average", means)]:
                lines.append(",".join([name, *(f"{value:.2f}" for value in row)]))
        self.write("a.csv", "\n".join(lines) + "\n")
        self.assertEqual([f["line"] for f in findings_of(self.check(), "derived-mismatch")], [1 + 251 * 5])

    def test_two_of_many_requests_may_take_the_same_ticks_of_a_clock(self):
        def copies(shared):
            times = [shared, *(2 + number / 7919 for number in range(1, 2000)), shared]
            rows = [f"Aster 8B,{101 + at},{time!r}\n" for at, time in enumerate(times)]
            self.write("a.csv", "model,prompt_tokens,latency (s)\n" + "".join(rows))
            return [f["severity"] for f in findings_of(self.check(), "copied-measurement")]

        self.assertEqual(copies(298_287_979 / 2**27), [])
        self.assertEqual(copies(2.2224186311749372), ["warning"])

    def test_row_labels_name_their_fields_however_many_there_are(self):
        rows = [f"Aster 8B,Kestrel,tg{n + 1},{40 + n / 100:.2f}\n" for n in range(450)]
        rows.append("Aster 8B,Kestrel,pp512,912.4\n")
        self.write("a.csv", "model,hardware,test,t/s\n" + "".join(rows))
        fields = [record["fields"] for record in self.records("a.csv")]
        self.assertEqual(fields[449]["decode_tps"], 44.49)
        self.assertEqual(fields[450]["prefill_tps"], 912.4)

    def test_row_labels_past_the_limit_are_named(self):
        rows = [f"Aster 8B,stage{n} time (ms),{40 + n / 100:.2f}\n" for n in range(3000)]
        self.write("a.csv", "model,metric,value\n" + "".join(rows))
        report = self.check("--select", "syntax-error", "a.csv", expect=0)
        (finding,) = report["findings"]
        self.assertIn("too many different row labels", finding["message"])

    def test_every_measurement_of_a_wide_table_is_predicted(self):
        tasks = [f"task{letter}" for letter in "abcdefghijklmnop"]
        lines = ["| model | hardware | " + " | ".join(f"{task} time (ms)" for task in tasks) + " |", "|---" * 18 + "|"]
        for model, size in (("Aster 1B", 1.0), ("Aster 3B", 2.7), ("Birch 8B", 7.1)):
            for hardware, pace in (("Wren", 4.3), ("Kestrel", 1.9), ("Osprey", 1.0)):
                times = [size * pace * (11.3 + 3.7 * n) for n in range(len(tasks))]
                if (model, hardware) == ("Aster 3B", "Kestrel"):
                    times[14] *= 10
                lines.append(f"| {model} | {hardware} | " + " | ".join(f"{time:.1f}" for time in times) + " |")
        self.write("a.md", "\n".join(lines) + "\n")
        (finding,) = findings_of(self.check("a.md"), "unexpected-value")
        self.assertEqual((finding["line"], finding["field"]), (7, "tasko_time_ms"))

    def test_a_table_too_wide_for_a_record_per_run_says_so_and_keeps_its_limits(self):
        header = ",".join(f"op{n} tok/s" if n % 2 else f"size{n} GB" for n in range(600))
        rows = [[f"{20 + (row * 7 + n * 3) % 50}.5" for n in range(600)] for row in range(8)]
        rows[3][5] = "-41.5"
        lines = [f"Aster {row + 1}B,Kestrel,{','.join(cells)}\n" for row, cells in enumerate(rows)]
        self.write("a.csv", f"model,hardware,{header}\n" + "".join(lines))
        report = self.check("a.csv", "--select", "syntax-error,out-of-range")
        self.assertEqual(report["summary"]["records"], 8)
        found = [(each["rule"], each["line"], each["severity"] == "note") for each in report["findings"]]
        self.assertEqual(found, [("syntax-error", 1, True), ("out-of-range", 5, False)])

    def test_the_summary_names_what_a_rule_left_out(self):
        self.write("README.md", "| model | context | tok/s |\n|---|---|---|\n| Aster 8B | 1 | 41.3 |\n")
        self.write("runs.csv", "model,context,tok/s\n" + "".join(f"Aster 8B,{n + 1},41.3\n" for n in range(20_001)))
        rules = ["--select", "summary-mismatch,unexpected-value"]
        left_out = self.check(*rules)["summary"]["coverage"]["left_out"]
        self.assertEqual(
            [(each["rule"], each["path"]) for each in left_out],
            [("summary-mismatch", "runs.csv"), ("unexpected-value", "runs.csv")],
        )
        done = self.benchlint("check", "--verbose", *rules)
        self.assertIn("Too large to be checked in full: runs.csv:1 by summary-mismatch", done.stdout)
        self.assertNotIn("no table restates", done.stderr)


if __name__ == "__main__":
    unittest.main()
