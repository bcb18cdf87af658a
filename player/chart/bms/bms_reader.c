#include "chart/bms/bms_reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "chart/bms/bms_control_flow.h"
#include "chart/bms/bms_headers.h"
#include "chart/bms/bms_objects.h"
#include "chart/bms/bms_resolve.h"

#include <string.h>

enum {
    CHANNEL_HEAD_LENGTH = 5, // "mmmcc"
    CHANNEL_UNUSED = -1,     // other players' extras, skipped in silence
    CHANNEL_UNKNOWN = -2,
    CHANNEL_MEASURE_LENGTH = -3,
    NO_LANE = -1,
};

// The lane of each column 1 to 9, for side 1 and side 2. Column 7 was a foot pedal.
static const int8_t TURNTABLE_LANES[2][9] = {
    {1, 2, 3, 4, 5, LANE_SCRATCH, NO_LANE, 6, 7},
    {11, 12, 13, 14, 15, LANE_P2_SCRATCH, NO_LANE, 16, 17},
};
static const int8_t NINE_KEY_LANES[2][9] = {
    {1, 2, 3, 4, 5, 8, 9, 6, 7},
    {NO_LANE, 6, 7, 8, 9, NO_LANE, NO_LANE, NO_LANE, NO_LANE},
};

static int lane_channel(const BmsSource *source, BmsChannel run, int side, char column) {
    if (column < '1' || column > '9')
        return CHANNEL_UNKNOWN;
    int8_t lane = (source->nine_keys ? NINE_KEY_LANES : TURNTABLE_LANES)[side][column - '1'];
    return lane == NO_LANE ? CHANNEL_UNUSED : (int)run + lane;
}

static int channel_in_row_0(char column) {
    switch (column) {
    case '1':
        return BMS_CHANNEL_BACKGROUND;
    case '2':
        return CHANNEL_MEASURE_LENGTH;
    case '3':
        return BMS_CHANNEL_HEX_TEMPO;
    case '4':
        return BMS_CHANNEL_PICTURES + CHART_PICTURE_BASE;
    case '6':
        return BMS_CHANNEL_PICTURES + CHART_PICTURE_MISS;
    case '7':
        return BMS_CHANNEL_PICTURES + CHART_PICTURE_LAYER;
    case '8':
        return BMS_CHANNEL_TEMPO;
    case '9':
        return BMS_CHANNEL_STOP;
    default:
        return strchr("5ABCDE", column) != NULL ? CHANNEL_UNUSED : CHANNEL_UNKNOWN;
    }
}

// A BmsChannel or one of the CHANNEL_ values, for a name in upper case.
static int channel_named(const BmsSource *source, char row, char column) {
    switch (row) {
    case '0':
        return channel_in_row_0(column);
    case '1':
    case '2':
        return lane_channel(source, BMS_CHANNEL_NOTES, row - '1', column);
    case '3':
    case '4':
        return lane_channel(source, BMS_CHANNEL_INVISIBLE_NOTES, row - '3', column);
    case '5':
    case '6':
        return lane_channel(source, BMS_CHANNEL_LONG_NOTES, row - '5', column);
    case 'D':
    case 'E':
        return lane_channel(source, BMS_CHANNEL_MINES, row - 'D', column);
    case 'S':
        return column == 'C'   ? BMS_CHANNEL_SCROLL
               : column == 'P' ? BMS_CHANNEL_SPEED
                               : CHANNEL_UNKNOWN;
    case '9':
        return column >= '7' && column <= '9' ? CHANNEL_UNUSED : CHANNEL_UNKNOWN;
    case 'A':
        return column <= '6' ? CHANNEL_UNUSED : CHANNEL_UNKNOWN;
    default:
        return CHANNEL_UNKNOWN;
    }
}

static void read_measure_length(BmsSource *source, int measure, const char *text, const char *data,
                                int line) {
    BmsCommand command;
    bms_command_split(&command, text, line);
    command.value = bms_skip_blanks(data);
    double length = 0;
    if (!bms_headers_read_number(source, &command, &length))
        return;
    if (length < 0)
        chart_draft_warn(source->draft, line,
                         "a measure's length cannot be negative; it is ignored");
    else
        source->measure_beats[measure] = CHART_BEATS_PER_MEASURE * length;
}

static bool is_channel_line(const char *text) {
    return g_ascii_isdigit(text[0]) && g_ascii_isdigit(text[1]) && g_ascii_isdigit(text[2]) &&
           g_ascii_isalnum(text[3]) && g_ascii_isalnum(text[4]);
}

// If only for its warnings.
static bool reads_background(const ChartDraft *draft) {
    return !draft->options->skips_background || draft->diagnostics != NULL;
}

static void read_channel_line(BmsSource *source, char *text, const char *end, int line) {
    char *data = text + CHANNEL_HEAD_LENGTH;
    if (*data != ':') {
        if (g_ascii_isalnum(*data)) {
            chart_draft_warn(source->draft, line,
                             "a channel line is #mmmcc:data, with measures up to 999; the line is "
                             "ignored");
            return;
        }
        data = bms_skip_blanks(data);
    }
    data += *data == ':';

    int measure = (text[0] - '0') * 100 + (text[1] - '0') * 10 + (text[2] - '0');
    int channel = channel_named(source, bms_upper_case(text[3]), bms_upper_case(text[4]));
    if (channel == CHANNEL_UNKNOWN)
        chart_draft_warn(source->draft, line, "unknown channel %.2s; the line is ignored",
                         text + 3);
    if (channel == CHANNEL_UNKNOWN || channel == CHANNEL_UNUSED)
        return;

    source->measure_count = MAX(source->measure_count, (size_t)measure + 1);
    if (channel == CHANNEL_MEASURE_LENGTH)
        read_measure_length(source, measure, text, data, line);
    else if (channel != BMS_CHANNEL_BACKGROUND || reads_background(source->draft))
        LIST_APPEND(source->channel_lines, source->channel_line_count,
                    (BmsChannelLine){.data = data,
                                     .length = (uint32_t)(end - data),
                                     .line = line,
                                     .measure = (uint16_t)measure,
                                     .channel = (uint8_t)channel});
}

// Reads one trimmed line. Returns whether it was recognisably BMS.
static bool read_line(BmsSource *source, BmsControlFlow *flow, char *text, const char *end,
                      int line) {
    if (*text == '#' && is_channel_line(text + 1)) {
        if (bms_control_flow_passes(flow))
            read_channel_line(source, text + 1, end, line);
        return true;
    }
    BmsCommand command;
    if (*text == '#') {
        bms_command_split(&command, text + 1, line);
        bool passes = bms_control_flow_passes(flow);
        return (passes && bms_headers_read_definition(source, &command)) ||
               bms_control_flow_obey(flow, &command) ||
               (passes && bms_headers_read(source, &command));
    }
    if (*text == BMS_FULL_WIDTH_HASH[0] && g_str_has_prefix(text, BMS_FULL_WIDTH_HASH)) {
        bms_command_split(&command, text + strlen(BMS_FULL_WIDTH_HASH), line);
        return bms_control_flow_obey(flow, &command);
    }
    return false;
}

static char *trim_end(const char *start, char *end) {
    const ptrdiff_t mark_length = sizeof BMS_BYTE_ORDER_MARK - 1;
    for (;;) {
        if (end > start && (guchar)end[-1] <= ' ')
            end--;
        else if (end - start >= mark_length &&
                 memcmp(end - mark_length, BMS_BYTE_ORDER_MARK, mark_length) == 0)
            end -= mark_length;
        else
            return end;
    }
}

static char *find_or_end(char *start, char *end, char wanted) {
    char *found = memchr(start, wanted, (size_t)(end - start));
    return found != NULL ? found : end;
}

static bool read_lines(BmsSource *source, char *text, GError **error) {
    g_auto(BmsControlFlow) flow = {0};
    bms_control_flow_init(&flow, source->draft);
    bool is_bms = false;
    char *text_end = text + strlen(text);
    char *line_feed = find_or_end(text, text_end, '\n');
    for (int line = 1; text < text_end; line++) {
        char *start = text;
        if (line_feed < start)
            line_feed = find_or_end(start, text_end, '\n');
        char *end = find_or_end(start, line_feed, '\r');
        text = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        end = trim_end(start, end);
        *end = '\0';
        is_bms |=
            read_line(source, &flow, *start == '#' ? start : bms_skip_blanks(start), end, line);
    }
    if (!is_bms)
        error_set(error, ERROR_BAD_INPUT, "not a BMS chart: no line holds a BMS command");
    return is_bms;
}

static void set_level(ChartHeader *header) {
    double level = 0;
    const char *rest = NULL;
    const char *digits = header->level_text + strcspn(header->level_text, "0123456789");
    if (bms_parse_number(digits, &level, &rest))
        header->level = (int)MIN(level, INT32_MAX);
}

static bool read_source(BmsSource *source, char *text, GError **error) {
    if (!read_lines(source, text, error))
        return false;
    set_level(&source->draft->chart->header);
    bms_headers_index_definitions(source);

    g_auto(BmsObjects) objects = {0};
    if (!bms_objects_collect(&objects, source, error))
        return false;
    bms_resolve(source, &objects);
    chart_draft_build_tempo(source->draft);
    return true;
}

bool bms_read(ChartDraft *draft, char *text, bool nine_keys, GError **error) {
    g_autofree BmsSource *source = g_new0(BmsSource, 1);
    source->draft = draft;
    source->nine_keys = nine_keys;
    source->measure_count = 1;
    for (size_t measure = 0; measure < BMS_MEASURE_COUNT; measure++)
        source->measure_beats[measure] = CHART_BEATS_PER_MEASURE;

    bool succeeded = read_source(source, text, error);
    g_free(source->definitions);
    g_free(source->channel_lines);
    return succeeded;
}
