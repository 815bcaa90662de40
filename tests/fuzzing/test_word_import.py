import json

from predictor import ForewordError, Predictor
from predictor.personal.exchange import exported
from predictor.personal.importing import import_file
from tests.fuzzing.mutating import encoded, mutated_bytes, mutated_lines, mutated_tree
from tests.fuzzing.word_files import zipped

LIST = 'word,uses\nZorblax,3\n"café",1\ncouldn’t,2\nflorbin\nWebGL\ttwo words\n'
GBOARD = "# Gboard Dictionary version:1\n\tZoë\ten-GB\nomw\ton my way\ten-GB\naddr\tHome\t\nzb\tZorblax\ten\n"


def test_an_import_adds_a_usable_whole_or_nothing(fuzz, tmp_path):
    predictor, file = Predictor(), tmp_path / "words"
    my_words = predictor.my_words
    predictor.learn("We met Zorblax today. We met Zorblax again.")
    sum(predictor.learner.learn_from(["Quarks have colour."], "Physics"))
    my_words.set_snippet("addr", "1 High Street\nLeeds")
    my_words.block("florbin")
    (original := tmp_path / "original").write_bytes(exported(my_words))

    def attempt(chance):
        before = exported(my_words)
        if chance.random() < 0.4:
            text = mutated_lines(chance, chance.choice([LIST, GBOARD]))
        else:
            text = json.dumps(mutated_tree(chance, json.loads(before)), ensure_ascii=chance.random() < 0.7)
        data = encoded(chance, text)
        if chance.random() < 0.2:
            data = zipped({"dictionary.txt": data})
            data = mutated_bytes(chance, data) if chance.random() < 0.5 else data
        file.write_bytes(data)
        try:
            import_file(my_words, file).encode()
        except ForewordError as error:
            str(error).encode()
            assert exported(my_words) == before
            assert not predictor.notice
            return
        assert "Zorblax" in {entry.word for entry in my_words.entries()}
        assert "1 High Street\nLeeds" in my_words.snippets().values()
        for typed in ("", "We ", "We met ", "We met Zor", "Quarks h", "addr"):
            assert all(chip.strip() and "\0" not in chip for chip in predictor.suggest(typed))
        # What is learnt afterwards still counts, and what was taken in can be given out again.
        predictor.learn("They saw Quillon there.")
        assert "Quillon" in predictor.suggest("They saw Quil")
        file.write_bytes(exported(my_words))
        import_file(my_words, file)
        my_words.erase()
        import_file(my_words, original)

    fuzz(attempt, seeds=140)
