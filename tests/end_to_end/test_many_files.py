"""A JSON file for each record gives the findings that one JSON Lines file of the records gives."""

import json
import random
import unittest

from harness import Sandbox, findings_of

MODELS = {"Aster 3B": 96.0, "Birch 7B": 52.0, "Cedar 13B": 31.0}
CONTEXTS = (512, 1024, 2048, 4096, 8192)


def honest_records():
    """Three series along the context, with three runs at each point."""
    rng = random.Random(1)
    records = []
    for model, rate in MODELS.items():
        for step, context in enumerate(CONTEXTS):
            for _ in range(3):
                first, second = round(rng.uniform(2, 9), 2), round(rng.uniform(10, 40), 2)
                record = {"id": f"r{len(records)}", "model": model, "hardware": "Kestrel", "ctx": context}
                record["decode_tps"] = round(rate * (1 - 0.04 * step) * rng.uniform(0.99, 1.01), 2)
                record |= {"warm_up_s": first, "replay_s": second, "total_s": round(first + second, 2)}
                records.append(record | {"date": "2026-03-01", "source": f"https://example.org/runs/{len(records)}"})
    return records


def outlier(records):
    records[7]["decode_tps"] = round(records[7]["decode_tps"] / 8, 2)


def trend_break(records):
    for record in records[21:24]:
        record["decode_tps"] = round(record["decode_tps"] * 2.6, 2)


def broken_sum(records):
    records[30]["total_s"] = round(records[30]["total_s"] + 7, 2)


def duplicate(records):
    records[40] = records[39] | {"id": "r40"}


def lost_source(records):
    records[11]["source"] = None


FAULTS = {
    "outlier": outlier,
    "trend-break": trend_break,
    "derived-mismatch": broken_sum,
    "duplicate-record": duplicate,
    "missing-source": lost_source,
}


class ManyFiles(Sandbox):
    def write_files(self, records, name="many/{:02}.json"):
        for number, record in enumerate(records):
            self.write(name.format(number), json.dumps(record, indent=2) + "\n")

    def test_many_files_give_the_findings_of_one(self):
        for rule, spoil in FAULTS.items():
            with self.subTest(rule):
                records = honest_records()
                spoil(records)
                self.write_files(records)
                self.write_files(records, "folders/{:02}/run.json")
                self.write("one/all.jsonl", "".join(json.dumps(record) + "\n" for record in records))
                one = self.check("one")
                wanted = [
                    (each["rule"], each["severity"], each.get("field"), each["line"] - 1) for each in one["findings"]
                ]
                self.assertIn(rule, [each[0] for each in wanted])
                for folder in "many", "folders":
                    many = self.check(folder)
                    found = [
                        (each["rule"], each["severity"], each.get("field"), int(each["path"].split("/")[1][:2]))
                        for each in many["findings"]
                    ]
                    self.assertEqual(found, wanted)
                    self.assertEqual(many["summary"]["coverage"], one["summary"]["coverage"])

    def test_a_finding_points_into_its_own_file_and_names_the_other(self):
        records = honest_records()
        outlier(records)
        duplicate(records)
        self.write_files(records)
        report = self.check()
        [odd] = findings_of(report, "outlier")
        self.assertEqual((odd["path"], odd["line"], odd["column"]), ("many/07.json", 6, 17))
        self.assertEqual({each["path"] for each in odd["related"]}, {"many/06.json", "many/08.json"})
        [copy] = findings_of(report, "duplicate-record")
        self.assertIn("many/39.json:1", copy["message"])
        self.assertFalse(copy.get("fix"))

    def test_a_fix_edits_only_the_file_of_its_record(self):
        records = honest_records()
        records[30]["hardware"] = "KESTREL"
        self.write_files(records)
        self.benchlint("check", "--fix", "--unsafe-fixes", "--select", "name-variant")
        self.assertEqual([json.loads(self.read(f"many/{at:02}.json")) for at in range(len(records))], honest_records())

    def test_the_gate_holds_an_added_file_to_the_formula_of_the_others(self):
        records = honest_records()
        outlier(records)
        added = records.pop(30)
        self.write_files(records)
        self.commit()
        self.write("many/0.json", json.dumps(added | {"total_s": added["total_s"] + 7, "notes": "a new key"}))
        self.git("add", ".")
        found = [(each["rule"], each["path"]) for each in self.check("--staged")["findings"]]
        self.assertEqual(found, [("derived-mismatch", "many/0.json")])

    def test_a_required_key_that_no_file_has_is_one_finding_and_still_stops_a_new_file(self):
        self.write("benchlint.toml", '[[dataset]]\nfiles = ["many"]\nrequire = ["quant"]\n')
        *records, added = honest_records()
        self.write_files(records)
        [finding] = findings_of(self.check(), "missing-field")
        self.assertEqual(finding["count"], len(records))
        self.commit()
        self.write("many/new.json", json.dumps(added))
        self.git("add", ".")
        self.assertEqual(
            [each["path"] for each in findings_of(self.check("--staged"), "missing-field")], ["many/new.json"]
        )

    def test_the_first_file_with_a_source_is_no_fault_of_the_others(self):
        *records, added = honest_records()
        self.write_files([{key: value for key, value in each.items() if key != "source"} for each in records])
        self.commit()
        self.write("many/new.json", json.dumps(added))
        self.git("add", ".")
        self.assertEqual(self.check("--staged")["findings"], [])
        self.assertEqual([each["severity"] for each in self.check()["findings"]], ["note"])

    def test_each_file_keeps_what_its_path_says(self):
        for card, factor in ("rtx-3060", 1), ("rtx-4090", 2.7):
            records = [
                each | {"decode_tps": round(each["decode_tps"] * factor / 2, 2)} for each in honest_records()[:6]
            ]
            for record in records:
                record["id"] += card
                del record["hardware"]
            self.write_files(records, card + "/{}.json")
        self.assertEqual([each["fields"]["hardware"] for each in self.records()], ["rtx-3060"] * 6 + ["rtx-4090"] * 6)
        self.assertEqual(findings_of(self.check(), "contradiction"), [])

    def test_another_key_for_a_field_does_not_take_it_from_the_other_files(self):
        records = [
            {key.replace("decode_tps", "tps"): value for key, value in each.items()} for each in honest_records()
        ]
        records[7]["tps"] = round(records[7]["tps"] / 8, 2)
        records[20]["decode_tps"] = records[20].pop("tps")
        self.write_files(records)
        self.assertEqual([each["path"] for each in findings_of(self.check(), "outlier")], ["many/07.json"])

    def test_a_broken_file_costs_only_itself(self):
        records = honest_records()
        broken_sum(records)
        self.write_files(records)
        self.write("many/03.json", self.read("many/03.json")[:-30])
        found = [(each["rule"], each["path"]) for each in self.check()["findings"]]
        self.assertEqual(found, [("syntax-error", "many/03.json"), ("derived-mismatch", "many/30.json")])


if __name__ == "__main__":
    unittest.main()
