#include "shmup/generate/writer.h"

enum { LINE_WIDTH = 96, LONGEST_WORDS = 120 };

// What the ship deals in a second while it hits.
static const double SHIP_DAMAGE_PER_S = 70;

const char *const TINT_NAMES[TINT_COUNT] = {"figure", "lead", "hunt"};

static bool gives_time(const Chart *chart, double beat, Moment at) {
    const double close_enough_s = 1e-8;
    return fabs(tempo_map_at_beat(&chart->tempo, beat).time_s - at.time_s) <= close_enough_s &&
           floor(4 * beat + 1e-9) == floor(4 * at.beat + 1e-9);
}

void writer_beat(Writer *writer, Moment at) {
    const Chart *chart = writer->draft->chart;
    GString *text = writer->text;
    static const int DIVISIONS[] = {3, 6, 12, 24, 48};
    enum { FEW_DECIMALS = 4, MOST_DECIMALS = 30 };
    for (int decimals = 0;; decimals++) {
        g_autofree char *spelt = g_strdup_printf("%.*f", decimals, at.beat);
        if (decimals == MOST_DECIMALS || gives_time(chart, g_ascii_strtod(spelt, NULL), at)) {
            g_string_append(text, spelt);
            return;
        }
        for (size_t i = 0; decimals == FEW_DECIMALS && i < G_N_ELEMENTS(DIVISIONS); i++) {
            double parts = floor(at.beat * DIVISIONS[i] + 0.5);
            if (gives_time(chart, parts / DIVISIONS[i], at)) {
                g_string_append_printf(text, "%.0f/%d", parts, DIVISIONS[i]);
                return;
            }
        }
    }
}

void writer_words(Writer *writer, const char *words) {
    GString *text = writer->text;
    for (int count = 0; *words && count < LONGEST_WORDS; words = g_utf8_next_char(words), count++) {
        gunichar character = g_utf8_get_char(words);
        if (character == '"')
            g_string_append_c(text, '\'');
        else
            g_string_append_unichar(
                text, g_unichar_iscntrl(character) || character == '\\' ? ' ' : character);
    }
}

void writer_key(Writer *writer, const char *key, double number) {
    PUT(writer, "  %s = %.13g", key, number);
}

void writer_health(Writer *writer, const char *key, double seconds) {
    const double step = 10, least = 10, most = 5000;
    writer_key(writer, key, CLAMP(floor(seconds * SHIP_DAMAGE_PER_S / step) * step, least, most));
}

void writer_open_wave(Writer *writer, const char *heading, Span span) {
    PUT(writer, "  %s { from = %.13g", heading, span.from);
    writer_key(writer, "to", span.to);
}

void writer_wrap(Writer *writer, int depth, size_t room) {
    GString *text = writer->text;
    size_t column = 0;
    while (column < text->len && text->str[text->len - 1 - column] != '\n')
        column++;
    if (column + room > LINE_WIDTH)
        PUT(writer, "\n%*s", depth, "");
}

void writer_mark_line(Writer *writer, Gun *gun) {
    for (; writer->counted < writer->text->len; writer->counted++)
        if (writer->text->str[writer->counted] == '\n')
            g_ptr_array_add(writer->guns, NULL);
    writer->guns->pdata[writer->guns->len - 1] = gun;
}

size_t writer_act_number(const Writer *writer, const Act *act) {
    return (size_t)(act - writer->draft->acts) + 1;
}
