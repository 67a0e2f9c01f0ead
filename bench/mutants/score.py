"""Reads the survivors' labels, and prints the score."""

from collections import Counter

from catalogue import Catalogue, Mutant
from common import HERE, MutantsError
from results import Results

LABELS_FILE = HERE / "labels.tsv"
LABELS = ("same-behaviour", "invisible", "miss", "other-api")


def read_labels() -> dict[str, tuple[str, str]]:
    """Each labelled mutant's label and reason, by its id."""
    labels = {}
    for number, line in enumerate(LABELS_FILE.read_text("utf-8-sig", errors="replace").split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        fields = [field.strip() for field in line.split("\t")]
        if len(fields) != 3 or not all(fields):
            raise MutantsError(f"{LABELS_FILE}:{number}: expected an id, a label and a reason, with tabs between them")
        name, label, reason = fields
        if label not in LABELS:
            raise MutantsError(f"{LABELS_FILE}:{number}: `{label}` is no label; there are: {', '.join(LABELS)}")
        if name in labels:
            raise MutantsError(f"{LABELS_FILE}:{number}: `{name}` has a label already")
        labels[name] = (label, reason)
    return labels


def print_score(title: str, mutants: list[Mutant], catalogue: Catalogue, results: Results) -> None:
    labels = read_labels()
    counts: Counter[str] = Counter()
    for mutant in mutants:
        outcome, detail = results.verdict(mutant)
        label, reason = labels.get(mutant.id, ("unlabelled", ""))
        counts[outcome if outcome in ("red", "undecided") else label] += 1
        if outcome == "undecided":
            print(f"undecided  {mutant.id}  {detail}\n")
        elif outcome == "red":
            if label in ("same-behaviour", "invisible"):
                print(f"red, but labelled {label}  {mutant.id}  {detail}\n")
        elif label == "miss":
            print(f"miss  {mutant.id}  {reason}\n")
        elif label == "unlabelled":
            print(f"unlabelled  {mutant.id}  {outcome}  {detail}".rstrip() + f"\n{catalogue.diff(mutant)}\n")

    print(title)
    for name in ("red", "miss", "other-api", "unlabelled", "same-behaviour", "invisible", "undecided"):
        print(f"  {name:<16}{counts[name]:>4}")
    if unreached := sum(results.verdict(mutant).outcome == "unreached" for mutant in mutants):
        print(f"Survivors that no case reaches: {unreached}")
    if earlier := sum(results.is_red(mutant) and not results.is_current(mutant) for mutant in mutants):
        print(f"Red with an earlier harness or adapter, and not played again: {earlier}")
    if through_adapter := counts["red"] + counts["miss"] + counts["unlabelled"]:
        visible = through_adapter + counts["other-api"]
        print(f"Score: {counts['red']} of {visible}, {counts['red'] / visible:.1%}")
        print(f"Without other-api: {counts['red']} of {through_adapter}, {counts['red'] / through_adapter:.1%}")
    else:
        print("Score: none, since no mutant counts")
