#include "library/titles.h"

#include <stdbool.h>
#include <string.h>

enum { FIRST_KATAKANA = 0x30A1, LAST_KATAKANA = 0x30F6, KATAKANA_TO_HIRAGANA = 0x60 };

// Authors mix widths within one pair, so each kind of bracket has several spellings.
static const struct {
    const char *openers;
    const char *closers;
} BRACKETS[] = {
    {"[［【", "]］】"}, {"(（", ")）"}, {"<＜〈", ">＞〉"},
    {"~～〜", "~～〜"}, {"-－", "-－"}, {"\"", "\""},
};

static const struct {
    const char *word;
    int difficulty;
} DIFFICULTY_WORDS[] = {
    {"insane", 5}, {"leggendaria", 5}, {"maniac", 5},   {"another", 4}, {"hyper", 3},
    {"hard", 3},   {"normal", 2},      {"beginner", 1}, {"easy", 1},    {"light", 1},
};

char *title_fold(const char *text) {
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    char *folded = g_utf8_casefold(normal, -1);
    for (char *at = folded; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character >= FIRST_KATAKANA && character <= LAST_KATAKANA)
            g_unichar_to_utf8(character - KATAKANA_TO_HIRAGANA, at); // of the same length
    }
    return folded;
}

static bool is_one_of(const char *at, const char *characters) {
    return g_utf8_strchr(characters, -1, g_utf8_get_char(at)) != NULL;
}

static const char *trim_end(const char *start, const char *end) {
    while (end > start && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return end;
}

// Where the brackets that close at `end` open, or NULL.
static const char *find_opener(const char *start, const char *end) {
    const char *last = g_utf8_find_prev_char(start, end);
    for (size_t kind = 0; kind < G_N_ELEMENTS(BRACKETS) && last != NULL; kind++) {
        if (!is_one_of(last, BRACKETS[kind].closers))
            continue;
        for (const char *at = last; (at = g_utf8_find_prev_char(start, at)) != NULL;)
            if (is_one_of(at, BRACKETS[kind].openers))
                return at;
    }
    return NULL;
}

// "Light" and "Hard" end too many songs' own titles to be taken for a difficulty, unless shouted.
static const char *find_difficulty_word(const char *title) {
    const char *space = strrchr(title, ' ');
    for (size_t i = 0; i < G_N_ELEMENTS(DIFFICULTY_WORDS) && space != NULL; i++)
        if (g_ascii_strcasecmp(space + 1, DIFFICULTY_WORDS[i].word) == 0 &&
            g_ascii_isupper(space[2]))
            return space;
    return NULL;
}

size_t title_song_length(const char *title) {
    const char *end = trim_end(title, title + strlen(title));
    const char *ending = find_opener(title, end);
    if (ending == NULL)
        ending = find_difficulty_word(title);
    const char *song_end = ending != NULL ? trim_end(title, ending) : end;
    return (size_t)((song_end > title ? song_end : end) - title);
}

char *title_strip_brackets(const char *text) {
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    const char *end = trim_end(text, text + strlen(text));
    if (find_opener(text, end) == text) {
        text = g_utf8_next_char(text);
        end = g_utf8_prev_char(end);
    }
    return g_strstrip(g_strndup(text, (size_t)(end - text)));
}

int title_difficulty(const char *text) {
    g_autofree char *folded = title_fold(text);
    for (size_t i = 0; i < G_N_ELEMENTS(DIFFICULTY_WORDS); i++)
        if (strstr(folded, DIFFICULTY_WORDS[i].word) != NULL)
            return DIFFICULTY_WORDS[i].difficulty;
    return 0;
}
