package dev.outboxrouter.traffic;

import java.util.Random;

/** A range of letters to make words from. Together they cover every length of UTF-8 sequence. */
enum Script {
  ASCII('a', 'z'),
  LATIN(0xe0, 0xf6),
  GREEK(0x3b1, 0x3c9),
  CYRILLIC(0x430, 0x44f),
  ARABIC(0x627, 0x63a),
  DEVANAGARI(0x915, 0x939),
  HAN(0x4e00, 0x9fa5),
  HANGUL(0xac00, 0xd7a3),
  EMOJI(0x1f600, 0x1f64f);

  private final int first;
  private final int last;

  Script(int first, int last) {
    this.first = first;
    this.last = last;
  }

  String word(Random random) {
    var word = new StringBuilder();
    random.ints(random.nextInt(3, 9), first, last + 1).forEach(word::appendCodePoint);
    return word.toString();
  }
}
