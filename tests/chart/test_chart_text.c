#include "base/encodings.h"
#include "base/files.h"
#include "base/rng.h"
#include "chart/chart_files.h"
#include "chart/chart_pack.h"
#include "chart/encoding_choices.h"
#include "chart_story.h"
#include "support/support.h"

// Made-up titles. The figures are those of docs/charts.md.
static const struct {
    const char *encoding;
    int right,
        flagged; // at least; a flagged title is garbled, and its warning quotes the right one
    const char *titles;
} TITLES[] = {
    {"CP949", 14, 16,
     "봄날|태권부리|하늘|사랑해|바람의 노래|별이 빛나는 밤|아리랑|"
     "겨울 이야기|첫눈|너에게로|꿈속에서|비상|무지개|고양이 왈츠|새벽|"
     "마지막 춤|달빛 소나타|그대와 나|소나기|푸른 바다|도깨비불|"
     "여름밤의 꿈|기억|나비 [Hyper]|한강|미로|시간 여행자|"
     "붉은 노을|가을|안녕"},
    {"GBK", 0, 21,
     "梦想|月光|青花瓷|千年之恋|夜空中的星|东方不败|春江花月夜|天空之城|"
     "龙的传人|茉莉花|彩虹|风之谷|红莲|追光者|雨的印记|大海|江南|"
     "北京欢迎你|星辰大海|时间 [Another]|白鸟|黑猫|梦回唐朝|无限"},
    {"Big5", 5, 19,
     "夢想|月光|青花瓷|千年之戀|夜空中的星|東方不敗|春江花月夜|天空之城|"
     "龍的傳人|茉莉花|彩虹|風之谷|紅蓮|追光者|雨的印記|大海|江南|"
     "臺北的天空|星辰大海|時間 [Another]|白鳥|黑貓|望春風|無限"},
    {"CP1252", 0, 24,
     "Pokémon|Café|Déjà vu|Für Elise|Über|"
     "Señorita|Rêverie|Étude|Götterdämmerung|"
     "Mañana|Coração|Naïve|Don’t Stop|"
     "Träumerei|La Campanella – Remix|Fête|"
     "Smörgåsbord|Straße|Boléro|À la carte|"
     "Gymnopédie No.1|360°|Noël|¡Olé!"},
    {"CP932", 30, 0,
     "夜桜ワルツ|夜の駅|千本桜|薔薇|檸檬|紅蓮華|魑魅魍魎|東方|さくら|"
     "ドラゴン|★Star★|①番|表|DJ技|Another改|恋はMAGIC|"
     "蒼穹|黎明|零|冥|ﾊﾟﾗﾊﾟﾗ|ﾃｽﾄ|ｱｲｽｸﾘｰﾑ|"
     "ｷﾀ━(ﾟ∀ﾟ)━!!|(´･ω･`)|ﾄﾞｷﾄﾞｷ☆ﾊｰﾄ|ﾈｺの歌|｢夢｣|"
     "ﾒﾙﾄﾀﾞｳﾝ|A･B･C"},
};

static char *encode(const char *text, const char *encoding) {
    char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, NULL, NULL);
    g_assert_nonnull(bytes);
    return bytes;
}

static Chart *parse_as(const char *bytes, const char *chosen_encoding) {
    Chart *chart = chart_parse("a.bms", bytes, strlen(bytes),
                               &(ChartOptions){.chosen_encoding = chosen_encoding}, NULL, NULL);
    g_assert_nonnull(chart);
    return chart;
}

static void test_titles_are_right_or_flagged(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(TITLES); i++) {
        g_auto(GStrv) titles = g_strsplit(TITLES[i].titles, "|", -1);
        int right = 0, flagged = 0, named_first = 0;
        for (char **title = titles; *title; title++) {
            g_autofree char *text = g_strdup_printf("#TITLE %s\r\n#00111:01\r\n", *title);
            g_autofree char *bytes = encode(text, TITLES[i].encoding);
            g_autoptr(Chart) chart = parse_as(bytes, NULL);
            bool is_right = g_str_equal(chart->header.title, *title);
            bool is_quoted = chart->garbling && strstr(chart->garbling, *title);
            right += is_right && !chart->garbling;
            flagged += !is_right && is_quoted;
            named_first += g_strcmp0(chart->likely_encoding, TITLES[i].encoding) == 0;
            if (is_right ? chart->garbling != NULL : !is_quoted)
                g_test_message("%s as %s: %s", *title, chart->header.title,
                               chart->garbling ? chart->garbling : "no warning");

            g_autoptr(Chart) chosen = parse_as(bytes, TITLES[i].encoding);
            g_assert_cmpstr(chosen->header.title, ==, *title);
            g_assert_null(chosen->garbling);
            g_assert_cmpstr(chosen->unchosen_title, ==, chart->header.title);
            g_assert_true(chart_plays_alike(chart, chosen));
        }
        g_test_message("%s: of %u, %d right, %d flagged (%d with it named first)",
                       TITLES[i].encoding, g_strv_length(titles), right, flagged, named_first);
        g_assert_cmpint(right, >=, TITLES[i].right);
        g_assert_cmpint(right + flagged, >=, TITLES[i].right + TITLES[i].flagged);
    }
}

static void test_files_in_two_encodings(void) {
    g_autoptr(Chart) comment = parse_as("#TITLE 夜桜ワルツ\n*-- \x83\x81\x83\x43\x83\x93\n", NULL);
    g_assert_cmpstr(comment->header.title, ==, "夜桜ワルツ");
    g_assert_null(comment->garbling);
    g_autoptr(Chart) artist = parse_as("#TITLE 夜桜\n#ARTIST \x83\x81\x83\x43\x83\x93\n", NULL);
    g_assert_cmpstr(artist->likely_encoding, ==, "UTF-8");
    g_autoptr(Chart) korean = parse_as("#TITLE \xBA\xBD\xB3\xAF\n#GENRE \x83\x81\x83\x43\n", NULL);
    g_assert_cmpstr(korean->likely_encoding, ==, "CP949");
    g_autoptr(Chart) cut_short = parse_as("#TITLE \x83\x81\x83\x43\x83\n", NULL);
    g_assert_cmpstr(cut_short->header.title, ==, "メイ?");
    g_assert_null(cut_short->garbling);
    g_autoptr(Chart) beside_korean = parse_as("#TITLE 봄날\n", "CP949");
    g_assert_cmpstr(beside_korean->header.title, ==, "봄날");
}

static void test_wide_blanks_change_no_note(void) {
    static const char *const BLANKS[][2] = {
        {"UTF-8", "\u3000"},  {"UTF-8", "\u00A0"},  {"UTF-8", "\u2003"},  {"UTF-8", "\u200B"},
        {"CP932", "\u3000"},  {"CP949", "\u3000"},  {"GBK", "\u3000"},    {"Big5", "\u3000"},
        {"CP1252", "\u00A0"}, {"EUC-JP", "\u3000"}, {"UTF-16", "\u3000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(BLANKS); i++) {
        g_auto(GStrv) parts = g_strsplit("~#TITLE~a\n#BPM ~240\n~ ~#00111:0101~\n\t~#00212:~01~01\n"
                                         "~#RANDOM 2\n~#IF 2\n#00113:01\n~#ENDIF\n#00314:01",
                                         "~", -1);
        g_autofree char *text = g_strjoinv(BLANKS[i][1], parts);
        size_t size = 0;
        g_autofree char *bytes = g_convert(text, -1, BLANKS[i][0], "UTF-8", NULL, &size, NULL);
        const ChartOptions readings[] = {
            {0}, {.encoding = BLANKS[i][0]}, {.chosen_encoding = "GBK"}};
        for (size_t j = 0; j < G_N_ELEMENTS(readings); j++) {
            g_autoptr(Diagnostics) diagnostics = diagnostics_new();
            g_autoptr(Chart) chart =
                chart_parse("a.bms", bytes, size, &readings[j], diagnostics, NULL);
            g_autofree char *story = chart_story(chart);
            g_assert_cmpstr(story, ==, "5k 1@1 1@1.5 2@2 2@2.5 4@3");
            g_assert_cmpstr(chart->header.title, ==, "a");
            g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
        }
    }
}

static void test_any_bytes_give_text_and_the_same_notes(void) {
    uint64_t state = 1;
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) bytes = g_string_new(NULL);
        const char *const starts[] = {"#TITLE ", "\n*", "\n#ARTIST", "\n#WAV01 a"};
        for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
            g_string_append(bytes, starts[i]);
            for (uint64_t left = (state = rng_mix(state, i)) % 7; left > 0; left--)
                g_string_append_c(bytes, (char)(0x7B + (state = rng_mix(state, left)) % 0x85));
        }
        g_string_append(bytes, "\n#BPM 240\n#00111:01");
        g_autoptr(Chart) chart = parse_as(bytes->str, NULL);
        g_autoptr(Chart) chosen = parse_as(bytes->str, encoding_name(round % ENCODING_COUNT));
        g_assert_cmpuint(chart->note_count, ==, 1);
        g_assert_true(chart_plays_alike(chart, chosen));
        g_assert_true(g_utf8_validate(chosen->header.title, -1, NULL));
        g_assert_true(!chart->garbling || g_utf8_validate(chart->garbling, -1, NULL));
    }
}

static void assert_choice(const char *name, const char *expected) {
    g_autofree char *path = support_scratch_path(name);
    g_autoptr(EncodingChoices) choices = encoding_choices_load();
    g_assert_cmpstr(encoding_choices_find(choices, path), ==, expected);
}

static void choose(const char *name, EncodingReach reach, const char *encoding) {
    g_autofree char *path = support_scratch_path(name);
    g_assert_true(encoding_choices_set(path, reach, encoding, NULL));
}

static void test_the_nearest_choice_holds(void) {
#ifdef G_OS_WIN32
#define ODD "pack/ソ 100%/"
#else
#define ODD "pack/\x83\x5C 100%\n /"
#endif
    assert_choice(ODD "a.bms", NULL);
    choose("pack/loose.bms", ENCODING_FOR_SONG, "Big5");
    assert_choice("pack/other.bms", "Big5");
    assert_choice("pack/song/a.bms", NULL);

    choose("pack", ENCODING_FOR_ALL, "GBK");
    choose(ODD "a.bms", ENCODING_FOR_SONG, "CP949");
    choose(ODD "b.bms", ENCODING_FOR_ALL, "CP1252");
    choose("pack/song/a.bms", ENCODING_FOR_SONG, CHART_ENCODING_AUTO);
    assert_choice("pack/other.bms", "GBK");
    assert_choice("pack/song/../"
                  "deep/er/a.bms",
                  "GBK");
    assert_choice("pack/song/b.bms", NULL);
    assert_choice("packed/a.bms", NULL);
    assert_choice(ODD "c.bms", "CP949");
    assert_choice(ODD "b.bms", "CP1252");
    choose(ODD "a.bms", ENCODING_FOR_SONG, "CP932");
    assert_choice(ODD "b.bms", "CP932");
}

static void test_choices_follow_in_any_order(void) {
    choose("old/a.bms", ENCODING_FOR_SONG, "CP949");
    choose("old/b.bms", ENCODING_FOR_ALL, "GBK");
    choose("chosen/a.bms", ENCODING_FOR_SONG, "Big5");
    static const char *const MOVES[][2] = {
        {"old/a.bms", "one/a.bms"}, {"old/b.bms", "one/b.bms"},    {"old/b.bms", "two/b.bms"},
        {"old/a.bms", "two/a.bms"}, {"old/b.bms", "chosen/b.bms"},
    };
    g_autoptr(EncodingChoices) choices = encoding_choices_load();
    for (size_t i = 0; i < G_N_ELEMENTS(MOVES); i++) {
        g_autofree char *from = support_scratch_path(MOVES[i][0]);
        g_autofree char *to = support_scratch_path(MOVES[i][1]);
        encoding_choices_follow(choices, from, to);
    }
    g_assert_true(encoding_choices_save_followed(choices, NULL));
    assert_choice("one/a.bms", "CP949");
    assert_choice("one/b.bms", "GBK");
    assert_choice("two/a.bms", "CP949");
    assert_choice("two/b.bms", "GBK");
    assert_choice("chosen/b.bms", "Big5");
}

// The name on disk is in its first bytes, in UTF-8, or garbled by an unpacker.
static void test_sounds_are_found_however_they_were_read(void) {
    static const char *const NAMES[][2] = {{"CP949", "봄날"},
                                           {"GBK", "鼓声"},
                                           {"Big5", "鼓聲"},
                                           {"CP1252", "Café"},
                                           {"CP932", "ﾊﾞｽ表"}};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *raw = encode(NAMES[i][1], NAMES[i][0]);
        g_autofree char *latin = g_convert(raw, -1, "UTF-8", "CP1252", NULL, NULL, NULL);
        const char *on_disk[] = {raw, NAMES[i][1], latin};
        for (size_t j = SUPPORT_IS_WINDOWS; j < G_N_ELEMENTS(on_disk); j++) { // no raw names there
            g_autofree char *sound = g_strdup_printf("%zu-%zu/%s.ogg", i, j, on_disk[j]);
            g_autofree char *name = g_strdup_printf("%zu-%zu/a.bms", i, j);
            g_autofree char *text = g_strdup_printf("#WAV01 %s.wav\n#00111:01", raw);
            g_free(support_write(sound, ""));
            g_autofree char *path = support_write(name, text);
            const char *readings[] = {CHART_ENCODING_AUTO, NAMES[i][0]};
            for (size_t k = 0; k < G_N_ELEMENTS(readings); k++) {
                g_autoptr(Chart) chart =
                    chart_load(path, &(ChartOptions){.chosen_encoding = readings[k]}, NULL, NULL);
                g_test_message("%s, form %zu, as %s", NAMES[i][1], j, readings[k]);
                g_assert_cmpuint(chart->sound_count, ==, 1);
                g_assert_cmpuint(chart_files_check(chart, NULL), ==, 0);
            }
        }
    }
}

static void test_a_sound_that_was_unpacked_as_folders(void) {
    g_free(support_write("ｳ/･/ｻ/.ogg", ""));
    g_autofree char *bytes = encode("#WAV01 許功蓋.wav\n#00111:01", "Big5");
    g_autofree char *path = support_write("a.bms", bytes);
    g_autoptr(Chart) chart =
        chart_load(path, &(ChartOptions){.chosen_encoding = "Big5"}, NULL, NULL);
    g_assert_cmpstr(chart->sounds[0].file, ==, "許功蓋.wav");
    g_assert_cmpuint(chart_files_check(chart, NULL), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/text/titles", test_titles_are_right_or_flagged);
    g_test_add_func("/text/two-encodings", test_files_in_two_encodings);
    g_test_add_func("/text/wide-blanks", test_wide_blanks_change_no_note);
    g_test_add_func("/text/any-bytes", test_any_bytes_give_text_and_the_same_notes);
    g_test_add_func("/text/choices", test_the_nearest_choice_holds);
    g_test_add_func("/text/moves", test_choices_follow_in_any_order);
    g_test_add_func("/text/sounds", test_sounds_are_found_however_they_were_read);
    g_test_add_func("/text/sound-as-folders", test_a_sound_that_was_unpacked_as_folders);
    return g_test_run();
}
