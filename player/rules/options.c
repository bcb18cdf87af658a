#include "rules/options.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

const char *const RULES_NAMES[RULES_COUNT + 1] = {"lr2", "beatoraja", NULL};
#define GAUGE_CHOICES "assist", "easy", "normal", "hard", "exhard", "hazard"
const char *const GAUGE_NAMES[GAUGE_COUNT + 1] = {GAUGE_CHOICES, "course", "course-hard",
                                                  "course-exhard", NULL};
const char *const GAUGE_CHOICE_NAMES[GAUGE_CHOICE_COUNT + 1] = {GAUGE_CHOICES, NULL};
const char *const GAUGE_SHIFT_NAMES[SHIFT_COUNT + 1] = {
    "none", "continue", "survival-to-groove", "best-clear", "select-to-under", NULL};
const char *const LANE_OPTION_NAMES[LANES_COUNT + 1] = {
    "normal",      "mirror", "random",         "r-random",         "s-random", "h-random",
    "all-scratch", "spiral", "random-scratch", "s-random-scratch", NULL};
const char *const LN_MODE_NAMES[LN_MODE_COUNT + 1] = {"ln", "cn", "hcn", NULL};
const char *const NOTE_PRIORITY_NAMES[PRIORITY_COUNT + 1] = {"combo", "duration", "lowest", NULL};
const char *const GAUGE_FAMILY_NAMES[GAUGE_FAMILY_COUNT + 1] = {"own", "lr2", "5k", "7k",
                                                                "9k",  "24k", NULL};

PlayOptions play_options_default(Mode mode) {
    return (PlayOptions){
        .rules = mode_info(mode)->prefers_beatoraja ? RULES_BEATORAJA : RULES_LR2,
        .rules_version = RULES_VERSION,
        .gauge = GAUGE_NORMAL,
        .windows_percent = 100,
        .speed_percent = 100,
    };
}

static LaneOption without_scratch(LaneOption lanes) {
    switch (lanes) {
    case LANES_ALL_SCRATCH:
        return LANES_NORMAL;
    case LANES_RANDOM_SCRATCH:
        return LANES_RANDOM;
    case LANES_S_RANDOM_SCRATCH:
        return LANES_S_RANDOM;
    default:
        return lanes;
    }
}

static bool may_have_scratches(const Chart *chart, const PlayOptions *options) {
    if (without_scratch(options->lanes) != options->lanes ||
        without_scratch(options->lanes_p2) != options->lanes_p2)
        return true;
    for (size_t i = 0; i < chart->note_count; i++) {
        if (!lane_is_key(chart->notes[i].lane))
            return true;
    }
    return false;
}

static bool scrolls_evenly(const Chart *chart) {
    const TempoMap *tempo = &chart->tempo;
    double bpm = tempo_map_bpm_at_time(tempo, 0);
    for (size_t i = 1; i < tempo->segment_count; i++) {
        const TempoSegment *segment = &tempo->segments[i];
        if (segment->bpm != bpm || segment->stop_s > 0 || segment->scroll != 1)
            return false;
    }
    return tempo->speed_count == 0;
}

static void fit_assists(PlayOptions *options, const Chart *chart) {
    bool *assists = options->assists;
    assists[ASSIST_AUTO_SCRATCH] =
        assists[ASSIST_AUTO_SCRATCH] && may_have_scratches(chart, options);
    assists[ASSIST_NO_MINES] &= chart->mine_count > 0;
    assists[ASSIST_PLAIN_NOTES] &= chart->long_note_count > 0;
    assists[ASSIST_CONSTANT_SPEED] = assists[ASSIST_CONSTANT_SPEED] && !scrolls_evenly(chart);
    assists[ASSIST_BPM_GUIDE] = assists[ASSIST_BPM_GUIDE] && !scrolls_evenly(chart);
}

// The player's choice holds if any long note leaves it open; otherwise the chart's does.
static LnMode fitted_ln(const PlayOptions *options, const Chart *chart) {
    if (options->rules == RULES_LR2 || options->assists[ASSIST_PLAIN_NOTES])
        return LN_MODE_LN;
    LnMode mode = LN_MODE_LN;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        if (note->is_long && note->long_kind == CHART_LONG_OPEN)
            return options->ln;
        if (note->is_long)
            mode = MAX(mode, (LnMode)(note->long_kind - CHART_LONG_LN));
    }
    return mode;
}

PlayOptions play_options_fit_mode(const PlayOptions *options, Mode mode) {
    PlayOptions fit = *options;
    if (mode_sides(mode) == 1) {
        fit.lanes_p2 = LANES_NORMAL;
        fit.flip = false;
    }
    if (!mode_info(mode)->has_turntable && !mode_info(mode)->has_wheel)
        fit.lanes = without_scratch(fit.lanes);
    for (int side = 0; side < LANE_ORDER_SIDES; side++)
        if ((side == 0 ? fit.lanes : fit.lanes_p2) != LANES_RANDOM ||
            fit.order.counts[side] != mode_keys_per_side(mode))
            lane_order_drop_side(&fit.order, side);
    return fit;
}

PlayOptions play_options_fit(const PlayOptions *options, const Chart *chart) {
    PlayOptions fit = play_options_fit_mode(options, chart->mode);
    fit.speed_percent = CLAMP(fit.speed_percent, PLAY_SPEED_MIN_PERCENT, PLAY_SPEED_MAX_PERCENT);
    fit.windows_percent =
        CLAMP(fit.windows_percent, PLAY_WINDOWS_MIN_PERCENT, PLAY_WINDOWS_MAX_PERCENT);
    fit.practice_from = fit.practice ? MAX(fit.practice_from, 0) : 0;
    fit.practice_to = fit.practice ? MAX(fit.practice_to, fit.practice_from) : 0;
    if (fit.rules == RULES_LR2)
        fit.priority = PRIORITY_COMBO;
    fit.chart_is_unsupported = chart->is_unsupported;
    fit_assists(&fit, chart);
    fit.ln = fitted_ln(&fit, chart);
    return fit;
}

void play_options_fix_order(PlayOptions *options, const LaneOrder *order, Mode mode) {
    options->order = *order;
    if (order->counts[0] == mode_keys_per_side(mode))
        options->lanes = LANES_RANDOM;
    if (order->counts[1] == mode_keys_per_side(mode))
        options->lanes_p2 = LANES_RANDOM;
}

Mode play_options_battle_mode(Mode mode) {
    for (Mode other = 0; other < MODE_COUNT; other++)
        if (mode_sides(other) == 2 && mode_info(other)->family == mode_info(mode)->family)
            return other;
    return mode;
}

// Follows each row of a list of the chart with its copy on the second side. The entries start with
// their Moment. Frees `list`.
static void *on_both_sides(void *list, size_t *count, size_t entry_size, size_t lane_offset) {
    const char *entries = list;
    char *doubled = g_malloc_n(*count, 2 * entry_size);
    for (size_t first = 0, end = 0; first < *count; first = end) {
        const Moment *row = (const void *)(entries + first * entry_size);
        while (end < *count &&
               ((const Moment *)(const void *)(entries + end * entry_size))->beat == row->beat)
            end++;
        size_t row_size = (end - first) * entry_size;
        char *left = doubled + 2 * first * entry_size, *right = left + row_size;
        memcpy(left, row, row_size);
        memcpy(right, row, row_size);
        for (size_t at = 0; at < row_size; at += entry_size) {
            Lane *lane = (void *)(right + at + lane_offset);
            *lane = lane_at(1, lane_number(*lane));
        }
    }
    *count *= 2;
    g_free(list);
    return doubled;
}

static void make_battle(Chart *chart) {
    chart->mode = play_options_battle_mode(chart->mode);
    chart->notes = on_both_sides(chart->notes, &chart->note_count, sizeof(ChartNote),
                                 offsetof(ChartNote, lane));
    chart->mines = on_both_sides(chart->mines, &chart->mine_count, sizeof(ChartMine),
                                 offsetof(ChartMine, lane));
    chart->invisible_notes =
        on_both_sides(chart->invisible_notes, &chart->invisible_note_count,
                      sizeof(ChartInvisibleNote), offsetof(ChartInvisibleNote, lane));
    chart->long_note_count *= 2;
}

void play_options_adapt_chart(const PlayOptions *options, Chart *chart) {
    if (options->rules == RULES_LR2 && options->rules_version >= 2)
        chart_keep_stray_ends(chart);
    if (options->battle && play_options_battle_mode(chart->mode) != chart->mode)
        make_battle(chart);
}

// ---- The stored form ----
//
// Words of NAME=VALUE. A word is left out when its value is the
// one in UNSAID, which therefore never changes, whatever the game's defaults become.

static const PlayOptions UNSAID = {
    .rules = RULES_LR2,
    .rules_version = 1,
    .gauge = GAUGE_NORMAL,
    .windows_percent = 100,
    .speed_percent = 100,
};

enum { MAX_CARRIED_COMBO = 1000000000 };

typedef enum {
    FIELD_CHOICE,
    FIELD_NUMBER,
    FIELD_FLAG,
    FIELD_SEED,
    FIELD_ORDER,
    FIELD_CARRIED_GAUGES
} FieldKind;

typedef struct {
    const char *name;
    FieldKind kind;
    size_t offset;
    const char *const *choices;
    int least, most;
    bool always; // written even when it has its unsaid value
} Field;

// Choices and numbers are both read and written as int.
G_STATIC_ASSERT(sizeof(LaneOption) == sizeof(int));

#define AT(member) .offset = offsetof(PlayOptions, member)
#define CHOICE(member, names) FIELD_CHOICE, AT(member), .choices = (names)
#define NUMBER(member, low, high) FIELD_NUMBER, AT(member), .least = (low), .most = (high)
#define FLAG(member) FIELD_FLAG, AT(member)

static const Field FIELDS[] = {
    {"rules", CHOICE(rules, RULES_NAMES), .always = true},
    {"version", NUMBER(rules_version, 1, RULES_VERSION), .always = true},
    {"gauge", CHOICE(gauge, GAUGE_CHOICE_NAMES), .always = true},
    {"gauge-shift", CHOICE(gauge_shift, GAUGE_SHIFT_NAMES)},
    {"easiest-gauge", CHOICE(easiest_gauge, GAUGE_CHOICE_NAMES)},
    {"lanes", CHOICE(lanes, LANE_OPTION_NAMES)},
    {"lanes-p2", CHOICE(lanes_p2, LANE_OPTION_NAMES)},
    {"order", FIELD_ORDER, AT(order)},
    {"flip", FLAG(flip)},
    {"battle", FLAG(battle)},
    {"ln", CHOICE(ln, LN_MODE_NAMES)},
    {"priority", CHOICE(priority, NOTE_PRIORITY_NAMES)},
    {"seed", FIELD_SEED, AT(seed)},
    {"auto-scratch", FLAG(assists[ASSIST_AUTO_SCRATCH])},
    {"no-mines", FLAG(assists[ASSIST_NO_MINES])},
    {"plain-notes", FLAG(assists[ASSIST_PLAIN_NOTES])},
    {"constant-speed", FLAG(assists[ASSIST_CONSTANT_SPEED])},
    {"bpm-guide", FLAG(assists[ASSIST_BPM_GUIDE])},
    {"windows", NUMBER(windows_percent, PLAY_WINDOWS_MIN_PERCENT, PLAY_WINDOWS_MAX_PERCENT)},
    {"practice", FLAG(practice)},
    {"from", NUMBER(practice_from, 0, G_MAXINT)},
    {"to", NUMBER(practice_to, 0, G_MAXINT)},
    {"speed", NUMBER(speed_percent, PLAY_SPEED_MIN_PERCENT, PLAY_SPEED_MAX_PERCENT)},
    {"rank", NUMBER(rank, 0, PLAY_RANK_COUNT)},
    {"total", NUMBER(total, 0, PLAY_TOTAL_MAX)},
    {"course", FLAG(course)},
    {"gauge-family", CHOICE(gauge_family, GAUGE_FAMILY_NAMES)},
    {"no-good", FLAG(no_good)},
    {"no-great", FLAG(no_great)},
    {"carried-gauges", FIELD_CARRIED_GAUGES, AT(carry)},
    {"carried-combo", NUMBER(carry.combo, 0, MAX_CARRIED_COMBO)},
};

static const char *const FLAG_NAMES[] = {"no", "yes"};

static char *format_carried_gauges(const PlayCarry *carry) {
    GString *text = g_string_new("");
    for (GaugeKind kind = 0; carry->present && kind < GAUGE_COUNT; kind++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "%s%s", kind > 0 ? "," : "",
                               g_ascii_dtostr(number, sizeof number, carry->gauges[kind]));
    }
    return g_string_free(text, false);
}

static char *format_value(const Field *field, const PlayOptions *options) {
    const void *value = (const char *)options + field->offset;
    switch (field->kind) {
    case FIELD_CHOICE:
        return g_strdup(field->choices[*(const int *)value]);
    case FIELD_NUMBER:
        return g_strdup_printf("%d", *(const int *)value);
    case FIELD_FLAG:
        return g_strdup(FLAG_NAMES[*(const bool *)value]);
    case FIELD_SEED:
        return g_strdup_printf("%" G_GUINT64_FORMAT, *(const uint64_t *)value);
    case FIELD_ORDER:
        return lane_order_format(value);
    case FIELD_CARRIED_GAUGES:
        break;
    }
    return format_carried_gauges(value);
}

char *play_options_to_text(const PlayOptions *options) {
    GString *text = g_string_new("");
    for (const Field *field = FIELDS; field < FIELDS + G_N_ELEMENTS(FIELDS); field++) {
        g_autofree char *value = format_value(field, options);
        g_autofree char *unsaid = format_value(field, &UNSAID);
        if (field->always || strcmp(value, unsaid) != 0)
            g_string_append_printf(text, "%s%s=%s", text->len > 0 ? " " : "", field->name, value);
    }
    return g_string_free(text, false);
}

static bool parse_carried_gauges(const char *text, PlayCarry *carry) {
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++) {
        char *end = NULL;
        carry->gauges[kind] = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(carry->gauges[kind]) ||
            *end != (kind == GAUGE_COUNT - 1 ? '\0' : ','))
            return false;
        text = end + 1;
    }
    carry->present = true;
    return true;
}

static bool parse_value(const Field *field, const char *text, PlayOptions *options) {
    void *value = (char *)options + field->offset;
    gint64 number = 0;
    switch (field->kind) {
    case FIELD_CHOICE:
        *(int *)value = text_index(text, field->choices, g_strv_length((char **)field->choices));
        return *(int *)value >= 0;
    case FIELD_NUMBER:
        if (!g_ascii_string_to_signed(text, 10, field->least, field->most, &number, NULL))
            return false;
        *(int *)value = (int)number;
        return true;
    case FIELD_FLAG:
        number = text_index(text, FLAG_NAMES, G_N_ELEMENTS(FLAG_NAMES));
        *(bool *)value = number > 0;
        return number >= 0;
    case FIELD_SEED:
        return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, value, NULL);
    case FIELD_ORDER:
        return lane_order_parse(text, value, NULL);
    case FIELD_CARRIED_GAUGES:
        break;
    }
    return parse_carried_gauges(text, value);
}

static bool parse_word(const char *word, PlayOptions *options) {
    for (const Field *field = FIELDS; field < FIELDS + G_N_ELEMENTS(FIELDS); field++) {
        size_t length = strlen(field->name);
        if (strncmp(word, field->name, length) == 0 && word[length] == '=')
            return parse_value(field, word + length + 1, options);
    }
    return false;
}

bool play_options_from_text(const char *text, PlayOptions *options, GError **error) {
    PlayOptions parsed = UNSAID;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0' && !parse_word(*word, &parsed))
            return error_set(error, ERROR_BAD_INPUT,
                             "this version of Beatfall does not know the play option '%s'", *word);
    }
    *options = parsed;
    return true;
}
