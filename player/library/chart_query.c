#include "library/chart_query.h"

#include "base/error.h"
#include "base/keys.h"
#include "base/text.h"
#include "base/unix_time.h"
#include "library/titles.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MOST_TERMS = 64 };

// ---- The fields ----

typedef enum {
    FIELD_MODE,
    FIELD_LEVEL,
    FIELD_NOTES,
    FIELD_LONG_NOTES,
    FIELD_SCRATCH,
    FIELD_BPM,
    FIELD_DENSITY,
    FIELD_LENGTH,
    FIELD_ADDED,
    FIELD_RATING,
    FIELD_STAGE_LAMP,
    FIELD_STAGE_GRADE,
    FIELD_LAMP, // from here on they are the player's, and need no chart
    FIELD_BP,
    FIELD_RATE,
    FIELD_GRADE,
    FIELD_PLAYS,
    FIELD_PLAYED,
    FIELD_NEW_LAMP,
    FIELD_EASY, // in the order of the Goals
    FIELD_NORMAL,
    FIELD_HARD,
    FIELD_CHANCE,
    FIELD_TABLE, // from here on they are no numbers
    FIELD_TITLE,
    FIELD_ARTIST,
    FIELD_RIVAL,
    FIELD_SORT,
    FIELD_COUNT,
    FIELD_WORD = FIELD_COUNT,
} Field;

// Each stands for its index.
static const char *const MODES[] = {"5k", "7k", "9k", "10k", "14k", "24k", "48k", NULL};
static const char *const LAMPS[] = {"none",   "failed",     "assist",  "easy", "normal", "hard",
                                    "exhard", "full_combo", "perfect", "max",  NULL};
static const char *const GRADES[] = {"f", "e", "d", "c", "b", "a", "aa", "aaa", NULL};
static const char *const SORTS[] = {"title",   "artist", "level",  "bpm",    "length",
                                    "lamp",    "bp",     "rate",   "played", "plays",
                                    "density", "added",  "chance", "rating", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(MODES) == MODE_COUNT + 1);

static const struct {
    const char *name;
    const char *const *choices; // NULL where the value is a number or text
} FIELDS[FIELD_COUNT] = {
    [FIELD_MODE] = {"mode", MODES},
    [FIELD_LEVEL] = {"level", NULL},
    [FIELD_NOTES] = {"notes", NULL},
    [FIELD_LONG_NOTES] = {"ln", NULL},
    [FIELD_SCRATCH] = {"scratch", NULL},
    [FIELD_BPM] = {"bpm", NULL},
    [FIELD_DENSITY] = {"density", NULL},
    [FIELD_LENGTH] = {"length", NULL},
    [FIELD_ADDED] = {"added", NULL},
    [FIELD_LAMP] = {"lamp", LAMPS},
    [FIELD_BP] = {"bp", NULL},
    [FIELD_RATE] = {"rate", NULL},
    [FIELD_PLAYS] = {"plays", NULL},
    [FIELD_GRADE] = {"grade", GRADES},
    [FIELD_PLAYED] = {"played", NULL},
    [FIELD_NEW_LAMP] = {"newlamp", NULL},
    [FIELD_TABLE] = {"table", NULL},
    [FIELD_TITLE] = {"title", NULL},
    [FIELD_ARTIST] = {"artist", NULL},
    [FIELD_SORT] = {"sort", SORTS},
    [FIELD_EASY] = {"easy", NULL},
    [FIELD_NORMAL] = {"normal", NULL},
    [FIELD_HARD] = {"hard", NULL},
    [FIELD_CHANCE] = {"chance", NULL},
    [FIELD_RATING] = {"rating", NULL},
    [FIELD_STAGE_LAMP] = {"stage_lamp", LAMPS},
    [FIELD_STAGE_GRADE] = {"stage_grade", GRADES},
    [FIELD_RIVAL] = {"rival", NULL},
};

// The outcomes of a comparison that a term accepts.
typedef enum { BELOW = 1, EQUAL = 2, ABOVE = 4 } Outcomes;

static const struct {
    const char *sign;
    Outcomes outcomes;
} OPERATORS[] = {
    {"<=", BELOW | EQUAL}, {">=", ABOVE | EQUAL}, {"!=", BELOW | ABOVE}, {"<", BELOW},
    {">", ABOVE},          {":", EQUAL},          {"=", EQUAL},
};

typedef struct {
    Field field;
    Outcomes outcomes;
    double number;
    double tolerance; // bpm:150 holds for whatever rounds to 150
    char *text;       // folded

    // Of a table: term, and of a word that is a level's title. Else NULL.
    GHashTable *levels, *hashes;
    bool *is_listed; // for each of the catalog's charts
} Term;

struct ChartQuery {
    const Catalog *catalog;
    const GPtrArray *tables;
    const RivalSummaries *rivals;
    int64_t tomorrow; // the next local midnight
    Term terms[MOST_TERMS];
    int count;
    int sort; // or -1
    char *warning;
};

// Notes a second, up to the last note.
static double chart_density(const LibraryChart *chart) {
    return chart->notes / MAX(chart->length_s, 1);
}

// A score from LR2 may come without its maximum.
static double score_share(ChartFacts facts, int whole) {
    const ChartSummary *best = facts.best;
    if (!best || best->ex_score == SCORE_NONE)
        return NAN;
    double most = best->max_ex_score > 0 ? best->max_ex_score
                  : facts.chart          ? 2.0 * facts.chart->notes
                                         : 0;
    return most > 0 ? (double)whole * best->ex_score / most : NAN;
}

static double days_ago(int64_t tomorrow, int64_t time) {
    int64_t days = MAX(tomorrow - 1 - time, 0) / DAY_S;
    return time > 0 ? (double)days : NAN;
}

static bool is_chance(Field field) {
    return field >= FIELD_EASY && field <= FIELD_CHANCE;
}

static double chance_percent(const ChartChances *chances, Field field) {
    if (!chances)
        return NAN;
    Goal next = chart_chances_next_goal(chances);
    Goal goal = field == FIELD_CHANCE ? next : (Goal)(field - FIELD_EASY);
    return goal < next || (chances->is_known && goal < GOAL_COUNT) ? 100.0 * chances->goals[goal]
                                                                   : NAN;
}

static bool is_of_stages(Field field) {
    return field >= FIELD_RATING && field <= FIELD_STAGE_GRADE;
}

static double known_count(int count) {
    return count != SCORE_NONE ? (double)count : NAN;
}

static double stage_number(int64_t tomorrow, Field field, StageFacts stage) {
    const StageSummary *best = stage.best;
    switch (field) {
    case FIELD_LEVEL:
    case FIELD_RATING:
        return stage.rating > 0 ? (double)stage.rating : NAN;
    case FIELD_LAMP:
    case FIELD_STAGE_LAMP:
        return best ? best->lamp_rank : 0;
    case FIELD_GRADE:
    case FIELD_STAGE_GRADE:
        return best ? known_count(best->grade) : NAN;
    case FIELD_BP:
        return best ? known_count(best->hits) : NAN;
    case FIELD_PLAYS:
        return best ? best->runs : 0;
    case FIELD_PLAYED:
        return days_ago(tomorrow, best ? best->last_played_at : 0);
    default:
        return NAN;
    }
}

// NAN where it is unknown.
static double number_of(int64_t tomorrow, Field field, ChartFacts facts) {
    const LibraryChart *chart = facts.chart;
    const ChartSummary *best = facts.best;
    if (!chart && field < FIELD_LAMP)
        return NAN;
    if (is_of_stages(field) || (facts.is_flown && (field == FIELD_LEVEL || field >= FIELD_LAMP)))
        return stage_number(tomorrow, field, facts.stage);
    switch (field) {
    case FIELD_MODE:
        return chart->mode < MODE_COUNT ? (double)chart->mode : NAN;
    case FIELD_LEVEL:
        return chart->level;
    case FIELD_NOTES:
        return chart->notes;
    case FIELD_LONG_NOTES:
        return chart->long_notes;
    case FIELD_SCRATCH:
        return chart->scratch_notes;
    case FIELD_BPM:
        return chart->main_bpm;
    case FIELD_DENSITY:
        return chart_density(chart);
    case FIELD_LENGTH:
        return chart->length_s;
    case FIELD_ADDED:
        return days_ago(tomorrow, chart->added_at);
    case FIELD_LAMP:
        return best ? best->lamp_rank : 0;
    case FIELD_BP:
        return best && best->bp != SCORE_NONE ? (double)best->bp : NAN;
    case FIELD_RATE:
        return score_share(facts, 100);
    case FIELD_GRADE: { // E begins at two ninths, and AAA at eight
        double ninths = floor(score_share(facts, 9));
        return isnan(ninths) ? NAN : CLAMP(ninths, 1, 8) - 1;
    }
    case FIELD_PLAYS:
        return best ? best->plays : 0;
    case FIELD_PLAYED:
        return days_ago(tomorrow, best ? best->last_played_at : 0);
    case FIELD_NEW_LAMP: {
        double days = days_ago(tomorrow, best ? best->lamp_earned_at : 0);
        return days <= SUMMARY_LAMP_DAYS ? days : NAN;
    }
    default:
        return is_chance(field) ? chance_percent(facts.chances, field) : NAN;
    }
}

double chart_sort_key(ChartFacts facts, ListingSort sort) {
    static const struct {
        Field field;
        int sign;
    } BY_FIELD[] = {
        [LISTING_SORT_LEVEL] = {FIELD_LEVEL, 1},    [LISTING_SORT_BPM] = {FIELD_BPM, 1},
        [LISTING_SORT_LENGTH] = {FIELD_LENGTH, 1},  [LISTING_SORT_LAMP] = {FIELD_LAMP, 1},
        [LISTING_SORT_BP] = {FIELD_BP, 1},          [LISTING_SORT_RATE] = {FIELD_RATE, -1},
        [LISTING_SORT_PLAYS] = {FIELD_PLAYS, -1},   [LISTING_SORT_DENSITY] = {FIELD_DENSITY, 1},
        [LISTING_SORT_CHANCE] = {FIELD_CHANCE, -1}, [LISTING_SORT_RATING] = {FIELD_RATING, 1},
    };
    if (sort == LISTING_SORT_TITLE || sort == LISTING_SORT_ARTIST)
        return 0;
    if (sort == LISTING_SORT_PLAYED && facts.is_flown)
        return facts.stage.best ? -(double)facts.stage.best->last_played_at : 0;
    if (sort == LISTING_SORT_PLAYED)
        return facts.best ? -(double)facts.best->last_played_at : 0;
    if (sort == LISTING_SORT_ADDED)
        return facts.chart ? -(double)facts.chart->added_at : 0;
    bool is_by_grade = sort == LISTING_SORT_RATE && facts.is_flown; // a stage has no score rate
    double number = number_of(0, is_by_grade ? FIELD_GRADE : BY_FIELD[sort].field, facts);
    return isnan(number) ? INFINITY : BY_FIELD[sort].sign * number;
}

static Outcomes compare(double number, double with, double tolerance) {
    if (isnan(number))
        return 0;
    return number < with - tolerance ? BELOW : number > with + tolerance ? ABOVE : EQUAL;
}

// ---- Tables ----

// NAN unless all of `text` is a number.
static double parse_number(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return *text && !*end && strspn(text, "+-.0123456789") == strlen(text) ? number : NAN;
}

static void add_level(const ChartQuery *query, Term *term, const TableLevel *level) {
    if (!term->levels) {
        term->levels = g_hash_table_new(NULL, NULL);
        term->hashes = g_hash_table_new(g_str_hash, g_str_equal);
        term->is_listed = g_new0(bool, query->catalog->chart_count + 1);
    }
    g_hash_table_add(term->levels, (TableLevel *)level);
    for (guint i = 0; i < level->entries->len; i++) {
        const TableEntry *entry = &g_array_index(level->entries, TableEntry, i);
        const LibraryChart *chart = table_entry_chart(entry, query->catalog);
        if (chart)
            term->is_listed[chart - query->catalog->charts] = true;
        else
            g_hash_table_add(term->hashes, (char *)table_entry_hash(entry));
    }
}

// What follows the table's symbol, or the tag that it puts before its levels, in `text`; or NULL.
static const char *skip_symbol(const Table *table, const char *text) {
    const TableLevel *first = &g_array_index(table->levels, TableLevel, 0);
    g_autofree char *tag = g_strndup(first->title, strlen(first->title) - strlen(first->name));
    const char *symbols[] = {tag, table->symbol};
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        g_autofree char *symbol = title_fold(symbols[i]);
        if (g_str_has_prefix(text, symbol))
            return text + strlen(symbol);
    }
    return NULL;
}

// Levels are ordered by their numbers, so one such as "?" is neither above nor below another.
static void add_levels_of(const ChartQuery *query, Term *term, const Table *table) {
    const char *wanted = skip_symbol(table, term->text);
    g_autofree char *table_name = title_fold(table->name);
    bool is_whole = term->field == FIELD_TABLE && term->outcomes == EQUAL &&
                    (g_strcmp0(wanted, "") == 0 || g_str_equal(table_name, term->text));
    if (!is_whole && (!wanted || (term->field == FIELD_WORD && wanted == term->text)))
        return;
    for (guint i = 0; i < table->levels->len; i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        g_autofree char *name = title_fold(level->name);
        Outcomes outcome = is_whole || g_str_equal(name, wanted) ? EQUAL : 0;
        if (!outcome && !isnan(parse_number(wanted)))
            outcome = compare(parse_number(name), parse_number(wanted), 0);
        if (outcome & term->outcomes)
            add_level(query, term, level);
    }
}

static void find_levels(const ChartQuery *query, Term *term) {
    for (guint i = 0; i < query->tables->len; i++) {
        const Table *table = query->tables->pdata[i];
        if (table->levels->len > 0)
            add_levels_of(query, term, table);
    }
}

// ---- Matching ----

static bool is_listed(const ChartQuery *query, const Term *term, ChartFacts facts) {
    if (!term->levels)
        return false;
    return facts.chart ? term->is_listed[catalog_first_copy(query->catalog, facts.chart)]
                       : g_hash_table_contains(term->hashes, table_entry_hash(facts.entry));
}

static bool is_in_stage_title(const Term *term, const char *title) {
    if (!title || (term->field != FIELD_WORD && term->field != FIELD_TITLE))
        return false;
    g_autofree char *folded = title_fold(title);
    return strstr(folded, term->text) != NULL;
}

static bool has_text(const Term *term, ChartFacts facts) {
    if (is_in_stage_title(term, facts.stage_title))
        return true;
    if (facts.chart) {
        const char *text =
            term->field == FIELD_ARTIST ? facts.chart->artist_key : facts.chart->search_text;
        const char *found = strstr(text, term->text);
        return found && (term->field != FIELD_TITLE || found < text + strcspn(text, "\n"));
    }
    g_autofree char *text = g_strjoin("\n", term->field != FIELD_ARTIST ? facts.entry->title : "",
                                      term->field != FIELD_TITLE ? facts.entry->artist : "", NULL);
    g_autofree char *folded = title_fold(text);
    return strstr(folded, term->text) != NULL;
}

// The term's number is the rival's, or -1 for any.
static bool rival_leads(const ChartQuery *query, const Term *term, ChartFacts facts) {
    ChartRivals rivals;
    if (isnan(term->number) ||
        !rival_summaries_find(
            query->rivals, facts.chart ? facts.chart->sha256 : facts.entry->sha256,
            facts.chart ? facts.chart->md5 : facts.entry->md5, facts.best, &rivals))
        return false;
    const RivalScore *score = chart_rivals_pick(&rivals, (int)term->number);
    return score && rival_score_lead(score, facts.best) > 0;
}

static bool holds(const ChartQuery *query, const Term *term, ChartFacts facts) {
    if (term->field < FIELD_TABLE)
        return term->outcomes & compare(number_of(query->tomorrow, term->field, facts),
                                        term->number, term->tolerance);
    if (term->field == FIELD_RIVAL)
        return rival_leads(query, term, facts);
    return is_listed(query, term, facts) || (term->field != FIELD_TABLE && has_text(term, facts));
}

bool chart_query_matches(const ChartQuery *query, ChartFacts facts) {
    for (int i = 0; i < query->count; i++)
        if (!holds(query, &query->terms[i], facts))
            return false;
    return true;
}

bool chart_query_names_stage(const ChartQuery *query, const char *title) {
    for (int i = 0; i < query->count; i++)
        if (is_in_stage_title(&query->terms[i], title))
            return true;
    return false;
}

// ---- Parsing ----

static bool parse_choice(Term *term, const char *value, GError **error) {
    char **choices = (char **)FIELDS[term->field].choices;
    term->number = text_index(value, (const char *const *)choices, g_strv_length(choices));
    if (term->number >= 0)
        return true;
    g_autofree char *list = g_strjoinv(", ", choices);
    return error_set(error, ERROR_BAD_INPUT, _("%s is one of %s"), FIELDS[term->field].name, list);
}

static bool parse_value(Term *term, const char *value, GError **error) {
    const char *name = FIELDS[term->field].name;
    if (!*value)
        return error_set(error, ERROR_BAD_INPUT, _("%s needs a value, with no blank before it"),
                         name);
    if ((term->field > FIELD_TABLE && term->outcomes != EQUAL) ||
        (term->field == FIELD_TABLE && term->outcomes == (BELOW | ABOVE)))
        return error_set(error, ERROR_BAD_INPUT, _("%s cannot be compared so; use a colon"), name);
    if (FIELDS[term->field].choices)
        return parse_choice(term, value, error);
    if (term->field >= FIELD_TABLE) {
        term->text = g_strdup(value);
        term->number = NAN;
        return true;
    }
    bool has_unit =
        (term->field == FIELD_RATE || is_chance(term->field)) && g_str_has_suffix(value, "%");
    g_autofree char *digits = g_strndup(value, strlen(value) - has_unit);
    term->number = parse_number(digits);
    const char *point = strchr(digits, '.');
    if (term->outcomes == EQUAL || term->outcomes == (BELOW | ABOVE))
        term->tolerance = 0.5 * pow(10, point ? -(double)strlen(point + 1) : 0);
    return !isnan(term->number) || error_set(error, ERROR_BAD_INPUT, _("%s takes a number"), name);
}

static bool parse_field(Term *term, const char *name, GError **error) {
    Nearest nearest = {.wanted = name};
    g_autoptr(GString) names = g_string_new(NULL);
    for (term->field = 0; term->field < FIELD_COUNT; term->field++) {
        if (g_str_equal(name, FIELDS[term->field].name))
            return true;
        nearest_offer(&nearest, FIELDS[term->field].name);
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", FIELDS[term->field].name);
    }
    if (nearest.best)
        return error_set(error, ERROR_BAD_INPUT, _("no such field; did you mean %s?"),
                         nearest.best);
    return error_set(error, ERROR_BAD_INPUT, _("no such field; there are %s"), names->str);
}

// False for a plain word, and with an error for a term that makes no sense.
static bool parse_term(Term *term, const char *token, GError **error) {
    size_t length = strspn(token, "abcdefghijklmnopqrstuvwxyz_");
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++) {
        if (!g_str_has_prefix(token + length, OPERATORS[i].sign))
            continue;
        if (length == 0)
            return error_set(error, ERROR_BAD_INPUT, _("a term has no blanks, as in bp<=30"));
        g_autofree char *name = g_strndup(token, length);
        term->outcomes = OPERATORS[i].outcomes;
        return parse_field(term, name, error) &&
               parse_value(term, token + length + strlen(OPERATORS[i].sign), error);
    }
    return false;
}

static bool any_chart_has(const Catalog *catalog, const char *word) {
    for (size_t i = 0; i < catalog->chart_count; i++)
        if (strstr(catalog->charts[i].search_text, word))
            return true;
    return false;
}

static bool add_token(ChartQuery *query, const char *token, bool is_quoted, GError **error) {
    if (query->count == MOST_TERMS)
        return error_set(error, ERROR_LIMIT, _("a query has at most %d words and terms"),
                         MOST_TERMS);
    Term term = {0};
    g_autoptr(GError) cause = NULL;
    if (is_quoted || !parse_term(&term, token, &cause)) {
        if (cause && !any_chart_has(query->catalog, token))
            return error_set(error, ERROR_BAD_INPUT, "%s: %s", token, cause->message);
        term = (Term){.field = FIELD_WORD, .outcomes = EQUAL, .text = g_strdup(token)};
    }
    if (term.field == FIELD_TABLE || term.field == FIELD_WORD)
        find_levels(query, &term);
    if (term.field == FIELD_TABLE && !term.levels && !query->warning)
        query->warning = g_strdup_printf(_("%s: none of your tables has such a level"), token);
    if (term.field == FIELD_SORT)
        query->sort = (int)term.number;
    else
        query->terms[query->count++] = term;
    return true;
}

// Quotes keep blanks in a token. One that is never closed reaches to the end, as while typing.
static const char *read_token(const char *at, GString *token) {
    g_string_truncate(token, 0);
    for (bool is_quoted = false; *at && (is_quoted || !g_ascii_isspace(*at)); at++) {
        if (*at == '"')
            is_quoted = !is_quoted;
        else
            g_string_append_c(token, *at);
    }
    return at;
}

static int64_t next_midnight(int64_t now) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(now);
    int64_t offset = time ? g_date_time_get_utc_offset(time) / G_USEC_PER_SEC : 0;
    return ((now + offset) / DAY_S + 1) * DAY_S - offset;
}

ChartQuery *chart_query_parse(const char *text, const Catalog *catalog, const GPtrArray *tables,
                              int64_t now, GError **error) {
    g_autoptr(ChartQuery) query = g_new(ChartQuery, 1);
    *query = (ChartQuery){catalog, tables, .tomorrow = next_midnight(now), .sort = -1};
    // Folding also turns an input method's wide signs, digits and blanks into plain ones.
    g_autofree char *folded = title_fold(text ? text : "");
    g_autoptr(GString) token = g_string_new(NULL);
    for (const char *at = folded; *at; at += *at != '\0') {
        bool is_quoted = *at == '"';
        at = read_token(at, token);
        if (token->len > 0 && !add_token(query, token->str, is_quoted, error))
            return NULL;
    }
    return g_steal_pointer(&query);
}

void chart_query_free(ChartQuery *query) {
    if (!query)
        return;
    for (Term *term = query->terms; term < query->terms + query->count; term++) {
        g_free(term->text);
        g_free(term->is_listed);
        g_clear_pointer(&term->levels, g_hash_table_unref);
        g_clear_pointer(&term->hashes, g_hash_table_unref);
    }
    g_free(query->warning);
    g_free(query);
}

void chart_query_set_rivals(ChartQuery *query, const RivalSummaries *rivals) {
    query->rivals = rivals;
    for (Term *term = query->terms; term < query->terms + query->count; term++) {
        if (term->field != FIELD_RIVAL)
            continue;
        term->number = g_str_equal(term->text, "any") ? -1 : NAN;
        for (int i = 0; i < rival_summaries_count(rivals); i++) {
            g_autofree char *name = title_fold(rival_summaries_name(rivals, i));
            term->number = g_str_equal(name, term->text) ? i : term->number;
        }
        if (isnan(term->number) && !query->warning)
            query->warning = g_strdup_printf(_("rival:%s: you have no such rival"), term->text);
    }
}

bool chart_query_asks_rivals(const ChartQuery *query) {
    for (int i = 0; i < query->count; i++)
        if (query->terms[i].field == FIELD_RIVAL)
            return true;
    return false;
}

bool chart_query_is_blank(const ChartQuery *query) {
    return query->count == 0 && query->sort < 0;
}

const char *chart_query_warning(const ChartQuery *query) {
    return query->warning;
}

bool chart_query_names_levels(const ChartQuery *query) {
    for (int i = 0; i < query->count; i++)
        if (query->terms[i].levels)
            return true;
    return false;
}

bool chart_query_names_level(const ChartQuery *query, const TableLevel *level) {
    for (int i = 0; i < query->count; i++)
        if (query->terms[i].levels && g_hash_table_contains(query->terms[i].levels, level))
            return true;
    return false;
}

bool chart_query_asks_chances(const ChartQuery *query) {
    for (int i = 0; i < query->count; i++)
        if (is_chance(query->terms[i].field))
            return true;
    return query->sort == LISTING_SORT_CHANCE;
}

bool chart_query_asks_stages(const ChartQuery *query) {
    for (int i = 0; i < query->count; i++)
        if (is_of_stages(query->terms[i].field))
            return true;
    return query->sort == LISTING_SORT_RATING;
}

ListingSort chart_query_sort(const ChartQuery *query, ListingSort usual) {
    return query->sort >= 0 ? (ListingSort)query->sort : usual;
}
