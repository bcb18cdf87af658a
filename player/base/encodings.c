// A reading's oddity counts what real titles seldom hold. Each double-byte encoding keeps its
// everyday characters in one block, so the bytes alone tell.
#include "base/encodings.h"

#include <glib/gi18n.h>
#include <stdbool.h>
#include <string.h>

enum { UNCOMMON = 1, RARE = 2, UNHEARD_OF = 4 };

static bool is_within(int value, int first, int last) {
    return value >= first && value <= last;
}

// ---- CP932 ----

static bool is_half_width(guchar byte) {
    return is_within(byte, 0xA1, 0xDF);
}

// Other encodings' bytes seldom put every voicing mark after a kana that takes one.
static bool is_voiced_word(const guchar *run, size_t length) {
    enum { MIDDLE_DOT = 0xA5, WO = 0xA6, U = 0xB3, KA = 0xB6, TO = 0xC4, HA = 0xCA, HO = 0xCE };
    enum { VOICED = 0xDE, HALF_VOICED = 0xDF };
    bool has_mark = false;
    for (size_t i = 0; i < length; i++) {
        int kana = i > 0 ? run[i - 1] : 0;
        bool takes_mark =
            is_within(kana, HA, HO) || (run[i] == VOICED && (kana == U || is_within(kana, KA, TO)));
        if ((run[i] >= VOICED && !takes_mark) || (run[i] <= WO && run[i] != MIDDLE_DOT))
            return false;
        has_mark |= run[i] >= VOICED;
    }
    return has_mark;
}

static int half_width_oddity(const guchar *run, size_t length) {
    bool is_lone_punctuation = length == 1 && is_within(*run, 0xA2, 0xA5);
    return is_lone_punctuation || is_voiced_word(run, length) ? 0 : (int)length * UNCOMMON;
}

// An accented letter or an apostrophe, and the letter after it, make one kanji inside a word.
static int kanji_oddity(const guchar *pair, bool follows_letter) {
    enum { APOSTROPHE = 0x92, FIRST_RARE_KANJI = 0x989F };
    if (pair[1] < 0x40 || pair[0] == 0x80 || pair[0] == 0xA0 || pair[0] > 0xFC ||
        is_within(pair[0], 0xF0, 0xF9)) // no character, or one for private use
        return UNHEARD_OF;
    int letters = follows_letter + !!g_ascii_isalpha(pair[1]) + !!g_ascii_isalpha(pair[2]);
    if (pair[0] == APOSTROPHE)
        return follows_letter && g_ascii_islower(pair[1]) ? UNCOMMON : 0;
    return (pair[0] << 8 | pair[1]) >= FIRST_RARE_KANJI && letters >= 2 ? RARE : 0;
}

static int japanese_oddity(const guchar *text) {
    int oddity = 0;
    bool follows_letter = false;
    while (*text) {
        size_t length = 1;
        if (is_half_width(*text)) {
            while (is_half_width(text[length]))
                length++;
            oddity += half_width_oddity(text, length);
        } else if (*text >= 0x80) {
            oddity += kanji_oddity(text, follows_letter);
            length += text[1] >= 0x40;
        }
        follows_letter = g_ascii_isalpha(*text);
        text += length;
    }
    return oddity;
}

// ---- The others ----

static int sum_over_pairs(const guchar *text, int (*oddity_of)(int lead, int trail)) {
    int oddity = 0;
    for (; *text; text++) {
        if (*text >= 0x80 && text[1]) {
            oddity += oddity_of(text[0], text[1]);
            text++;
        }
    }
    return oddity;
}

// CP949 and GBK share a layout: symbols, then everyday characters from row B0, inside a ring of
// later additions.
static int euc_pair_oddity(int lead, int trail, int last_everyday_row) {
    if (lead < 0xA1 || trail < 0xA1)
        return UNHEARD_OF;
    return lead <= 0xA3 || is_within(lead, 0xB0, last_everyday_row) ? 0 : UNCOMMON;
}

static int korean_pair_oddity(int lead, int trail) {
    return euc_pair_oddity(lead, trail, 0xC8);
}

static int gbk_pair_oddity(int lead, int trail) {
    return euc_pair_oddity(lead, trail, 0xD7);
}

static int big5_pair_oddity(int lead, int trail) {
    return is_within(lead << 8 | trail, 0xA140, 0xC67E) ? 0 : RARE;
}

static int korean_oddity(const guchar *text) {
    return sum_over_pairs(text, korean_pair_oddity);
}

static int gbk_oddity(const guchar *text) {
    return sum_over_pairs(text, gbk_pair_oddity);
}

static int big5_oddity(const guchar *text) {
    return sum_over_pairs(text, big5_pair_oddity);
}

// Accented letters and punctuation stand among plain letters.
static int western_oddity(const guchar *text) {
    static const char FURTHER_LETTERS[] = "\x8A\x8C\x8E\x9A\x9C\x9E";
    static const char PUNCTUATION[] = "\x85\x91\x92\x93\x94\x96\x97\x99\xA1\xA9\xAB\xAE\xB0\xB2"
                                      "\xB4\xB7\xBB\xBF";
    enum { FIRST_LETTER = 0xC0, FIRST_SMALL_LETTER = 0xDF };
    int oddity = 0;
    for (size_t run = 0; *text; text++) {
        run = *text >= 0x80 ? run + 1 : 0;
        if (run == 0)
            continue;
        bool is_letter = *text >= FIRST_LETTER || strchr(FURTHER_LETTERS, *text);
        bool is_usual =
            run == 1 ? is_letter || strchr(PUNCTUATION, *text)
                     : run == 2 && text[-1] >= FIRST_SMALL_LETTER && *text >= FIRST_SMALL_LETTER;
        oddity += is_usual ? 0 : RARE;
    }
    return oddity;
}

// Little else is valid UTF-8 by chance.
static int unicode_oddity(const guchar *text) {
    return -1;
}

static const struct {
    const char *name, *language;
    int (*oddity)(const guchar *text);
} ENCODINGS[ENCODING_COUNT] = {
    [ENCODING_JAPANESE] = {"CP932", N_("Japanese"), japanese_oddity},
    [ENCODING_KOREAN] = {"CP949", N_("Korean"), korean_oddity},
    [ENCODING_SIMPLIFIED_CHINESE] = {"GBK", N_("Simplified Chinese"), gbk_oddity},
    [ENCODING_TRADITIONAL_CHINESE] = {"Big5", N_("Traditional Chinese"), big5_oddity},
    [ENCODING_WESTERN] = {"CP1252", N_("Western European"), western_oddity},
    [ENCODING_UNICODE] = {"UTF-8", N_("Unicode"), unicode_oddity},
};

const char *encoding_name(TextEncoding encoding) {
    return ENCODINGS[encoding].name;
}

const char *encoding_language(TextEncoding encoding) {
    return ENCODINGS[encoding].language;
}

TextEncoding encoding_named(const char *name) {
    TextEncoding encoding = 0;
    while (encoding < ENCODING_COUNT &&
           !(name && g_ascii_strcasecmp(name, ENCODINGS[encoding].name) == 0))
        encoding++;
    return encoding;
}

static int oddity_in(TextEncoding encoding, const char *bytes) {
    return ENCODINGS[encoding].oddity((const guchar *)bytes);
}

static char *read_in(TextEncoding encoding, const char *bytes) {
    return g_convert(bytes, -1, "UTF-8", ENCODINGS[encoding].name, NULL, NULL, NULL);
}

// ENCODING_COUNT if none does, because some bytes were given up on.
static TextEncoding encoding_that_gives(const char *bytes, const char *text) {
    for (TextEncoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        g_autofree char *reading = read_in(encoding, bytes);
        if (g_strcmp0(reading, text) == 0)
            return encoding;
    }
    return ENCODING_COUNT;
}

static unsigned likelier_than(TextEncoding used, const char *bytes) {
    int used_oddity =
        used < ENCODING_COUNT
            ? oddity_in(used, bytes)
            : MIN(oddity_in(ENCODING_JAPANESE, bytes), oddity_in(ENCODING_KOREAN, bytes)) + RARE;
    int least = used_oddity - 1;
    unsigned likeliest = 0;
    for (TextEncoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        int oddity = oddity_in(encoding, bytes);
        g_autofree char *reading = oddity <= least ? read_in(encoding, bytes) : NULL;
        if (reading == NULL)
            continue;
        likeliest = (oddity == least ? likeliest : 0) | 1U << encoding;
        least = oddity;
    }
    return likeliest;
}

unsigned encodings_suspect(const char *bytes, const char *title, const char *text) {
    if (g_utf8_validate(bytes, -1, NULL))
        return 0;
    bool title_is_unicode = title && !g_str_is_ascii(title) && g_utf8_validate(title, -1, NULL);
    if (title_is_unicode && !strstr(text, title))
        return 1U << ENCODING_UNICODE;
    if (title_is_unicode || oddity_in(ENCODING_JAPANESE, bytes) == 0)
        return 0;
    TextEncoding used = encoding_that_gives(bytes, text);
    unsigned likeliest = likelier_than(used, bytes);
    if (likeliest == 0 && used == ENCODING_JAPANESE && title && !g_str_is_ascii(title))
        return likelier_than(used, title);
    return likeliest;
}
