import gzip
import json
import math
import shutil
import tarfile
import zipfile

import numpy as np
import pytest

import goscl_gui as goscl
from goscl_gui.cli.main import main
from goscl_gui.document.project.project_file import load_project
from goscl_gui.sources.corpus import text_files
from goscl_gui.sources.corpus.documents_to_table import read_collection, weigh
from goscl_gui.sources.corpus.texts import texts_of

STORIES = {
    "9.txt": "The companies’ profits: a company is trading, and companies don't trade profits. Companies!",
    "10.txt": "Wheat is traded. The farmer's wheat, 1987.",
    "empty.txt": "",
    "old/café.txt": "Déjà le café est très fréquenté, et le blé a été échangé à côté: wheat, trading.",
}


def write_folder(folder, stories, encoding="utf-8"):
    for name, text in stories.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding=encoding)
    return folder


def random_documents(folder, count=60, words=300):
    random, letters = np.random.default_rng(0), "bcdfghklmnp"
    vocabulary = [f"{a}o{b}a{c}k" for a in letters for b in letters for c in letters][:words]
    chances = 1 / np.arange(3, words + 3)
    texts = (" ".join(random.choice(vocabulary, 40, p=chances / chances.sum())) for _ in range(count))
    return write_folder(folder, {f"{i}.txt": text for i, text in enumerate(texts)})


def contents(collection):
    return collection.documents, collection.terms, collection.counts.toarray().tolist()


def test_stems_are_counted_and_shown_as_their_commonest_word(tmp_path):
    collection = read_collection(write_folder(tmp_path, STORIES))
    documents, terms, counts = contents(collection)
    assert documents == ("9.txt", "10.txt", "empty.txt", "old/café.txt")
    assert terms[:2] == ("trading", "wheat")
    assert {term: n for term, n in zip(terms, counts[0], strict=True) if n} == {
        "companies": 4,
        "profits": 2,
        "trading": 2,
    }
    assert {term: n for term, n in zip(terms, counts[1], strict=True) if n} == {"wheat": 2, "trading": 1, "farmer": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_the_encoding_makes_no_difference(tmp_path, encoding):
    plain, other = write_folder(tmp_path / "a", STORIES), write_folder(tmp_path / "b", STORIES, encoding)
    assert contents(read_collection(other)) == contents(read_collection(plain))


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_reads_like_its_folder_and_clutter_is_left_out(tmp_path, kind):
    folder = write_folder(tmp_path / "news", STORIES)
    expected = contents(read_collection(folder))
    write_folder(folder, {".DS_Store": "hidden words", "__MACOSX/9.txt": "more words"})
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    with zipfile.ZipFile(folder / "report.docx", "w", zipfile.ZIP_DEFLATED) as report:
        report.writestr("word/document.xml", "barley")
    archive = tmp_path / shutil.make_archive(tmp_path / "packed", kind, tmp_path, "news")
    for source in (folder, archive):
        collection = read_collection(source)
        assert contents(collection) == expected
        assert "photo.png, report.docx" in collection.notes[0].replace("news/", "")
    assert contents(read_collection(archive, "utf-8")) == expected


def test_a_word_is_whole_however_long_its_document_is(tmp_path):
    collection = read_collection(
        write_folder(tmp_path, {"long": "harvest tractor " * 30_000 + "x" + " wheat" * 30_000})
    )
    assert contents(collection)[1:] == (("harvest", "tractor", "wheat"), [[30_000] * 3])


def test_levels_follow_the_weights_of_the_definition(tmp_path):
    collection = read_collection(random_documents(tmp_path))
    counts = collection.counts.toarray()[:, :100]
    frequencies = (collection.counts.toarray() > 0).sum(axis=0)
    assert (np.diff(frequencies) <= 0).all()
    weights = counts * [math.log(61 / (1 + n)) + 1 for n in frequencies[:100]]
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    weighing = weigh(collection, 100, 0.96, 5)
    levels = np.array([[int(column.cell(g)) for column in weighing.table().columns] for g in range(60)])
    assert np.bincount(levels.ravel()).tolist() == pytest.approx([5760, 60, 60, 60, 60], abs=2)
    assert weighing.sparseness == (levels == 0).mean() >= 0.96
    for level in range(4):
        assert weights[levels == level].max() < weights[levels == level + 1].min()


def test_equal_weights_stay_together_and_something_always_stays(tmp_path):
    weighing = weigh(read_collection(write_folder(tmp_path, {"a": "wheat", "b": "barley"})), 50, 0.99)
    assert weighing.sparseness == 0.5
    assert len(weighing.notes) == 2


def test_the_command_writes_every_document_and_term_with_its_name(tmp_path, capsys):
    folder, output = random_documents(tmp_path / "in"), tmp_path / "terms.mtx"
    with pytest.raises(SystemExit, match="0"):
        main(["text", str(folder), "--terms", "80", "--sparseness", "0.995", "-o", str(output), "--json"])
    context = goscl.load(output)
    assert list(context.objects) == [f"{i}.txt" for i in range(60)]
    assert tuple(context.attributes) == read_collection(folder).terms[:80]
    assert context.crosses == round((1 - json.loads(capsys.readouterr().out)["sparseness"]) * 60 * 80) == 24


def test_bad_sources_are_named_with_the_cause(tmp_path):
    write_folder(tmp_path, {"plain.txt": "no archive", "stop/a": "the of and", "news/a": "wheat " * 9000})
    (tmp_path / "none").mkdir()
    whole = (tmp_path / shutil.make_archive(tmp_path / "news", "gztar", tmp_path, "news")).read_bytes()
    (tmp_path / "cut.tgz").write_bytes(whole[:-6])
    causes = {"plain.txt": "no archive", "cut.tgz": "damaged", "stop": "stop words", "none": "no text", "gone": "read"}
    for name, cause in causes.items():
        with pytest.raises(goscl.InputError, match=f"{name}: .*{cause}"):
            read_collection(tmp_path / name)


def test_an_archive_cannot_expand_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_COLLECTION_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big", "wheat " * 100_000)
    (tmp_path / "b.tgz").write_bytes(gzip.compress(tarfile.TarInfo("n" * 500_000).tobuf()))
    for name in ("a.zip", "b.tgz"):
        with pytest.raises(goscl.LimitError, match="100,000 bytes"):
            read_collection(tmp_path / name)


def test_words_that_can_be_a_subject_are_no_stop_words(tmp_path):
    write_folder(tmp_path, {"1.txt": "The interest on the bill, and a fire in the system."})
    assert set(read_collection(tmp_path).terms) == {"interest", "bill", "fire", "system"}


def test_the_language_and_the_stop_words_can_be_chosen(tmp_path, command):
    folder = write_folder(tmp_path / "in", {"1.txt": "Die Häuser und das Haus", "2.txt": "Das Haus der Katze"})
    (tmp_path / "stop.txt").write_text("Katze, die\nund", encoding="utf-8")

    def terms(*options):
        assert command("text", folder, "-o", tmp_path / "t.goscl", "--language", "German", *options)[0] == 0
        return set(goscl.load(tmp_path / "t.goscl").attributes)

    assert terms() == {"haus", "katze"}
    assert terms("--stop-words", tmp_path / "stop.txt") == {"haus", "das", "der"}
    assert terms("--stop-words", "none") == {"haus", "katze", "die", "das", "der", "und"}
    assert "german" in command("text", folder, "-o", tmp_path / "t.csv", "--language", "germn")[2]


def test_a_project_keeps_each_text_with_its_row_and_every_form_of_a_term_is_marked(tmp_path, command):
    stories = STORIES | {"9.txt": "Q&amp;A: Profits\n  The companies’ profit\n  was traded.\n      A company's loss."}
    command("text", write_folder(tmp_path / "in", stories), "-o", tmp_path / "t.goscl")
    texts = texts_of(load_project(tmp_path / "t.goscl").document.table.take(np.array([1, 0], np.int32)))
    assert texts.column.cell(0) == STORIES["10.txt"]
    assert (texts.title(1), texts.snippet(1)) == ("Q&A: Profits", "The companies’ profit was traded. A company's loss.")
    text = texts.readable(1)
    assert text == "Q&A: Profits\nThe companies’ profit was traded.\n      A company's loss."
    marked = [text[start:end] for start, end in texts.places_of(["companies", "profits"], text)]
    assert marked == ["Profits", "companies", "profit", "company's"]
