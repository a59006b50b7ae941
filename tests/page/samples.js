// Tables that several tests open.

/** A wide table, whose rows become several records. Cedar's speed-up should be 2.50x. */
export const speedUps = `# Decode speed

| Model | FP16 (tok/s) | INT4 (tok/s) | Speedup |
|---|---|---|---|
| Aster 8B | 41.20 | 86.93 | 2.11x |
| Birch 7B | 44.80 | 101.70 | 2.27x |
| Cedar 13B | 23.60 | 59.00 | **2.05x** |
| Dogwood 3B | 92.40 | 170.02 | 1.84x |
| Elm 30B | 10.30 | 28.22 | 2.74x |
`;

export const noSourcesWanted = { "benchlint.toml": '[rules]\nmissing-source = "off"\n' };

export const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join("");
