#include "chart/bms/bms_headers.h"

#include "base/limits.h"

#include <stddef.h>
#include <string.h>

enum { ID_LENGTH = 2, HIGHEST_DIFFICULTY = 5, LOUDEST_VOLUME_PERCENT = 199 };

typedef struct {
    const char *name;
    size_t length;
    BmsTable table;
} DefinitionName;

#define DEFINITION(name, table) \
    { name, sizeof(name) - 1, table }

// In the order of BmsTable, and then other spellings.
static const DefinitionName DEFINITION_NAMES[] = {
    DEFINITION("WAV", BMS_TABLE_WAV),       DEFINITION("BMP", BMS_TABLE_BMP),
    DEFINITION("BPM", BMS_TABLE_BPM),       DEFINITION("STOP", BMS_TABLE_STOP),
    DEFINITION("SCROLL", BMS_TABLE_SCROLL), DEFINITION("SPEED", BMS_TABLE_SPEED),
    DEFINITION("EXBPM", BMS_TABLE_BPM),
};

// Commands of other players that change nothing here.
static const char *const UNUSED_NAMES[] = {
    "PLAYER",     "STP",         "POORBGA",      "OPTION",       "WAVCMD",  "PATH",
    "VIDEOFILE",  "VIDEOF",      "VIDEODLY",     "MOVIE",        "CHARSET", "MIDIFILE",
    "MAKER",      "BASEBPM",     "CHARFILE",     "CDDA",         "EXTCHR",  "OCT",
    "DIVIDEPROP", "VIDEOCOLORS", "MATERIALSWAV", "MATERIALSBMP", NULL,
};
static const char *const UNUSED_DEFINITION_NAMES[] = {
    "EXRANK", "EXWAV", "EXBMP", "BGA",          "SWBGA", "ARGB",
    "TEXT",   "SONG",  "SEEK",  "CHANGEOPTION", NULL,
};

typedef struct {
    const char *name;
    size_t offset; // of a string in ChartHeader
    bool is_file;
} TextHeader;

static const TextHeader TEXT_HEADERS[] = {
    {.name = "TITLE", .offset = offsetof(ChartHeader, title)},
    {.name = "SUBTITLE", .offset = offsetof(ChartHeader, subtitle)},
    {.name = "ARTIST", .offset = offsetof(ChartHeader, artist)},
    {.name = "SUBARTIST", .offset = offsetof(ChartHeader, subartist)},
    {.name = "GENRE", .offset = offsetof(ChartHeader, genre)},
    {.name = "GENLE", .offset = offsetof(ChartHeader, genre)}, // a common slip
    {.name = "COMMENT", .offset = offsetof(ChartHeader, comment)},
    {.name = "PLAYLEVEL", .offset = offsetof(ChartHeader, level_text)},
    {.name = "STAGEFILE", .offset = offsetof(ChartHeader, stage_file), .is_file = true},
    {.name = "BANNER", .offset = offsetof(ChartHeader, banner), .is_file = true},
    {.name = "BACKBMP", .offset = offsetof(ChartHeader, back_picture), .is_file = true},
    {.name = "PREVIEW", .offset = offsetof(ChartHeader, preview), .is_file = true},
};

// Each of these returns false for a number that is out of its range.

static bool set_bpm(BmsSource *source, double number) {
    if (number > 0)
        source->draft->chart->bpm = number;
    return number > 0;
}

static bool set_rank(BmsSource *source, double number) {
    if (number < 0 || number >= CHART_HIGHEST_RANK + 1)
        return false;
    ChartHeader *header = &source->draft->chart->header;
    header->rank_kind = CHART_RANK_LEVEL;
    header->rank = header->rank_level = (int)number;
    return true;
}

static bool set_defexrank(BmsSource *source, double number) {
    if (number < 1)
        return false;
    source->draft->chart->header.rank_kind = CHART_RANK_DEFEXRANK;
    source->draft->chart->header.rank = MIN(number, LIMIT_CHART_JUDGE_RANK);
    return true;
}

static bool set_total(BmsSource *source, double number) {
    if (number <= 0)
        return false;
    source->draft->chart->header.total_kind = CHART_TOTAL_ABSOLUTE;
    source->draft->chart->header.total = number;
    return true;
}

static bool set_volume(BmsSource *source, double number) {
    bool usable = number >= 1 && number <= LOUDEST_VOLUME_PERCENT;
    source->draft->chart->header.volume = usable ? number / 100 : 1;
    return true;
}

static bool set_difficulty(BmsSource *source, double number) {
    bool usable = number >= 0 && number <= HIGHEST_DIFFICULTY;
    source->draft->chart->header.difficulty = usable ? (int)number : 0;
    return true;
}

static bool set_long_note_type(BmsSource *source, double number) {
    source->long_notes_are_runs = number == 2;
    return true;
}

static bool set_long_note_mode(BmsSource *source, double number) {
    if (number < CHART_LONG_OPEN || number > CHART_LONG_HCN)
        return false;
    source->draft->chart->header.long_kind = (ChartLongKind)number;
    return true;
}

static bool set_base(BmsSource *source, double number) {
    if (number != 36 && number != 62)
        return false;
    source->base_62 = number == 62;
    return true;
}

typedef struct {
    const char *name;
    bool (*set)(BmsSource *source, double number);
    const char *range; // for the warning
} NumberHeader;

static const NumberHeader NUMBER_HEADERS[] = {
    {.name = "BPM", .set = set_bpm, .range = "above 0"},
    {.name = "RANK", .set = set_rank, .range = "0 to 4"},
    {.name = "DEFEXRANK", .set = set_defexrank, .range = "1 or more"},
    {.name = "TOTAL", .set = set_total, .range = "above 0"},
    {.name = "VOLWAV", .set = set_volume},
    {.name = "DIFFICULTY", .set = set_difficulty},
    {.name = "LNTYPE", .set = set_long_note_type},
    {.name = "LNMODE", .set = set_long_note_mode, .range = "0 to 3"},
    {.name = "BASE", .set = set_base, .range = "36 or 62"},
};

const char *bms_table_name(BmsTable table) {
    return DEFINITION_NAMES[table].name;
}

bool bms_headers_read_number(BmsSource *source, const BmsCommand *command, double *number) {
    const char *rest = NULL;
    if (*command->value == '\0') // editors write every header, even empty ones
        return false;
    if (!bms_parse_number(command->value, number, &rest)) {
        chart_draft_warn(source->draft, command->line,
                         "#%s needs a number of at most %g; the line is ignored", command->name,
                         LIMIT_CHART_NUMBER);
        return false;
    }
    if (*rest != '\0')
        chart_draft_warn(source->draft, command->line,
                         "#%s is read as %g; what follows that number is ignored", command->name,
                         *number);
    return true;
}

static void read_definition(BmsSource *source, const BmsCommand *command, BmsTable table) {
    const char *id = command->text + command->name_length - ID_LENGTH;
    BmsDefinition definition = {
        .line = command->line,
        .slot = CHART_NO_SLOT,
        .table = table,
        .id = {id[0], id[1]},
    };
    if (*command->value == '\0')
        return;
    if (table == BMS_TABLE_WAV || table == BMS_TABLE_BMP) {
        definition.file = command->value;
    } else if (!bms_headers_read_number(source, command, &definition.number)) {
        definition.is_refused = true;
    } else if (table == BMS_TABLE_BPM && definition.number <= 0) {
        chart_draft_warn(source->draft, command->line, "#%s must be above 0; this tempo is ignored",
                         command->name);
        definition.is_refused = true;
    } else if (table == BMS_TABLE_STOP && definition.number < 0) {
        definition.number = -definition.number;
        chart_draft_warn(source->draft, command->line,
                         "#%s is negative; it is read as a positive stop of %g", command->name,
                         definition.number);
    }
    LIST_APPEND(source->definitions, source->definition_count, definition);
}

bool bms_headers_read_definition(BmsSource *source, const BmsCommand *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(DEFINITION_NAMES); i++) {
        const DefinitionName *known = &DEFINITION_NAMES[i];
        if (command->name_length == known->length + ID_LENGTH &&
            command->name[0] == known->name[0] &&
            memcmp(command->name, known->name, known->length) == 0) {
            read_definition(source, command, known->table);
            return true;
        }
    }
    return false;
}

static bool try_text_header(BmsSource *source, const BmsCommand *command) {
    Chart *chart = source->draft->chart;
    for (size_t i = 0; i < G_N_ELEMENTS(TEXT_HEADERS); i++) {
        const TextHeader *known = &TEXT_HEADERS[i];
        if (strcmp(command->name, known->name) != 0)
            continue;
        if (*command->value != '\0')
            G_STRUCT_MEMBER(const char *, &chart->header, known->offset) =
                known->is_file ? chart_draft_keep_file_name(source->draft, command->value)
                               : chart_draft_keep_text(source->draft, command->value);
        return true;
    }
    return false;
}

static bool try_number_header(BmsSource *source, const BmsCommand *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBER_HEADERS); i++) {
        const NumberHeader *known = &NUMBER_HEADERS[i];
        if (strcmp(command->name, known->name) != 0)
            continue;
        double number = 0;
        if (bms_headers_read_number(source, command, &number) && !known->set(source, number))
            chart_draft_warn(source->draft, command->line, "#%s must be %s; the line is ignored",
                             known->name, known->range);
        return true;
    }
    return false;
}

static bool try_long_note_end(BmsSource *source, const BmsCommand *command) {
    if (strcmp(command->name, "LNOBJ") != 0)
        return false;
    const char *id = command->value;
    if (g_ascii_isalnum(id[0]) && g_ascii_isalnum(id[1]))
        memcpy(source->long_note_end_id, id, ID_LENGTH);
    else if (*id != '\0')
        chart_draft_warn(source->draft, command->line,
                         "#LNOBJ needs an id of two letters or digits; the line is ignored");
    return true;
}

static bool is_unused(const BmsCommand *command) {
    if (g_strv_contains(UNUSED_NAMES, command->name) ||
        g_ascii_strncasecmp(command->text, "@BGA", 4) == 0)
        return true;
    if (command->name_length <= ID_LENGTH)
        return false;
    char stem[sizeof command->name];
    g_strlcpy(stem, command->name, command->name_length - ID_LENGTH + 1);
    return g_strv_contains(UNUSED_DEFINITION_NAMES, stem);
}

bool bms_headers_read(BmsSource *source, const BmsCommand *command) {
    if (try_text_header(source, command) || try_number_header(source, command) ||
        try_long_note_end(source, command) || is_unused(command))
        return true;
    if (command->name_length > 0)
        chart_draft_warn(source->draft, command->line, "unknown command #%s; the line is ignored",
                         command->name);
    else
        chart_draft_warn(source->draft, command->line,
                         "no command follows the #; the line is ignored");
    return false;
}

void bms_headers_index_definitions(BmsSource *source) {
    for (size_t i = 0; i < source->definition_count; i++) {
        const BmsDefinition *definition = &source->definitions[i];
        int id = bms_parse_id(definition->id, source->base_62);
        if (definition->is_refused) {
            source->has_refused_definition[definition->table][id] = true;
            continue;
        }
        const BmsDefinition *earlier = bms_source_definition(source, definition->table, id);
        if (earlier != NULL && source->draft->options->for_authors)
            chart_draft_warn(source->draft, definition->line,
                             "#%s%.2s replaces the definition on line %d",
                             bms_table_name(definition->table), definition->id, earlier->line);
        source->definition_numbers[definition->table][id] = (uint32_t)i + 1;
    }
}
