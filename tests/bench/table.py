"""Results as a Markdown table."""

from bench.benchmark import Benchmark, Result

Row = list[str]

HEADINGS = ["Work", "Ours", "Peer", "Ratio", "Target", "Verdict", "Peak MB, ours / peer"]


def measured_row(benchmark: Benchmark, ours: Result, peer: Result | None) -> Row:
    verdicts = ["met" if target.holds(ours, peer) else "missed" for target in benchmark.targets]
    peaks = [f"{side.megabytes:,.0f}" if side.megabytes else "?" for side in (ours, peer) if side]
    return [
        benchmark.work,
        _timing(ours),
        f"{benchmark.peer_name}: {_timing(peer)}" if peer else "",
        _ratio(ours.seconds / peer.seconds) if peer else "",
        _targets(benchmark),
        "; ".join(verdicts),
        " / ".join(peaks),
    ]


def unmeasured_row(benchmark: Benchmark, verdict: str) -> Row:
    return [benchmark.work, "", benchmark.peer_name, "", _targets(benchmark), verdict, ""]


def markdown(rows: list[Row], aligned: bool = False) -> str:
    lines = [HEADINGS, ["---"] * len(HEADINGS), *rows]
    widths = [max(map(len, column)) if aligned else 0 for column in zip(*lines)]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def duration(seconds: float) -> str:
    return f"{_rounded(seconds)} s" if seconds >= 1 else f"{_rounded(seconds * 1000)} ms"


def _timing(result: Result) -> str:
    return duration(result.seconds) + (f" ({result.note})" if result.note else "")


def _ratio(ratio: float) -> str:
    return f"{_rounded(1 / ratio)}× faster" if ratio < 1 else f"{_rounded(ratio)}× as long"


def _targets(benchmark: Benchmark) -> str:
    return "; ".join(target.words for target in benchmark.targets)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
