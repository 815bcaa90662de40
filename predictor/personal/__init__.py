"""What Foreword keeps about one writer: learnt words, topics, snippets and decisions."""
