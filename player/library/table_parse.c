#include "library/table_parse.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/text.h"
#include "chart/json_text.h"
#include "net/address.h"

#include <string.h>

enum {
    STRING_BLOCK_BYTES = 1 << 14,
    ID_LENGTH = 16,
    LONGEST_PREFIX = 32,
    LONGEST_TAG = 4096,
    MOST_TAGS_TRIED = 16,
};

// Levels and names come as strings and as numbers.
static const char *keep_text(Table *table, const json_t *value) {
    char number[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (json_is_number(value))
        g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(value));
    const char *text = json_is_string(value) ? json_string_value(value) : number;
    return *text == '\0' ? "" : g_strstrip(g_string_chunk_insert(table->strings, text));
}

static const char *keep_member(Table *table, const json_t *object, const char *key) {
    return keep_text(table, json_object_get(object, key));
}

static const char *keep_hash(Table *table, const json_t *value, size_t hex_size) {
    g_autofree char *hash =
        g_ascii_strdown(json_is_string(value) ? json_string_value(value) : "", -1);
    size_t length = strlen(g_strstrip(hash));
    bool is_hash = length == hex_size - 1 && strspn(hash, "0123456789abcdef") == length;
    return is_hash ? g_string_chunk_insert(table->strings, hash) : "";
}

// Links are shown, and may be opened, so a stranger's table gives none but the web's.
static const char *keep_link(Table *table, const json_t *row, const char *key) {
    const char *link = keep_member(table, row, key);
    return table_is_web_address(link) ? link : "";
}

// A row, or in a course just a hash. False if it has no hash.
static bool read_entry(Table *table, const json_t *row, TableEntry *entry) {
    bool is_hash = json_is_string(row);
    *entry = (TableEntry){
        .sha256 = keep_hash(table, is_hash ? row : json_object_get(row, "sha256"), SHA256_HEX_SIZE),
        .md5 = keep_hash(table, is_hash ? row : json_object_get(row, "md5"), MD5_HEX_SIZE),
        .title = keep_member(table, row, "title"),
        .artist = keep_member(table, row, "artist"),
        .url = keep_link(table, row, "url"),
        .url_diff = keep_link(table, row, "url_diff"),
        .comment = keep_member(table, row, "comment"),
    };
    return *table_entry_hash(entry) != '\0';
}

typedef struct {
    Table *table;
    const char *prefix;
    GHashTable *numbers_by_name; // one more than the index
} LevelReader;

static TableLevel *level_named(LevelReader *reader, const char *name) {
    GArray *levels = reader->table->levels;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->numbers_by_name, name));
    if (number == 0) {
        g_autofree char *title = g_strdup_printf("%s%s", reader->prefix, name);
        TableLevel level = {
            .name = name,
            .title = g_string_chunk_insert(reader->table->strings, title),
            .entries = g_array_new(false, false, sizeof(TableEntry)),
        };
        number = g_array_append_val(levels, level)->len;
        g_hash_table_insert(reader->numbers_by_name, (char *)name, GUINT_TO_POINTER(number));
    }
    return &g_array_index(levels, TableLevel, number - 1);
}

// `renames` may give a level another name, or "" to drop it.
static void read_row(LevelReader *reader, const json_t *row, const json_t *renames) {
    Table *table = reader->table;
    const char *level = keep_member(table, row, "level");
    TableEntry entry;
    if (*level == '\0' || !read_entry(table, row, &entry)) {
        table->skipped_rows++;
        return;
    }
    if (json_object_get(renames, level) != NULL)
        level = keep_member(table, renames, level);
    if (*level != '\0')
        g_array_append_val(level_named(reader, level)->entries, entry);
}

static void add_position(Table *table, const char *hash, TablePosition position) {
    if (*hash == '\0')
        return;
    GArray *positions = g_hash_table_lookup(table->positions, hash);
    if (positions == NULL) {
        positions = g_array_new(false, false, sizeof(TablePosition));
        g_hash_table_insert(table->positions, (char *)hash, positions);
    }
    g_array_append_val(positions, position);
}

static bool is_last_listed_in(const Table *table, const char *hash, const TableLevel *level) {
    const GArray *positions = g_hash_table_lookup(table->positions, hash);
    return positions != NULL &&
           g_array_index(positions, TablePosition, positions->len - 1).level == level;
}

// A chart may be under several levels, but within one its first row wins.
static void index_level(Table *table, const TableLevel *level) {
    guint kept = 0;
    for (guint i = 0; i < level->entries->len; i++) {
        TableEntry row = g_array_index(level->entries, TableEntry, i);
        if (is_last_listed_in(table, row.sha256, level) || is_last_listed_in(table, row.md5, level))
            continue;
        row.is_repeat = table_find_entry(table, row.sha256, row.md5) != NULL;
        table->entry_count += !row.is_repeat;
        TableEntry *entry = &g_array_index(level->entries, TableEntry, kept++);
        *entry = row;
        add_position(table, row.sha256, (TablePosition){level, entry});
        add_position(table, row.md5, (TablePosition){level, entry});
    }
    g_array_set_size(level->entries, kept);
}

static void index_levels(Table *table) {
    guint kept = 0;
    for (guint i = 0; i < table->levels->len; i++) {
        TableLevel level = g_array_index(table->levels, TableLevel, i);
        if (level.entries->len == 0)
            g_array_unref(level.entries);
        else
            g_array_index(table->levels, TableLevel, kept++) = level;
    }
    g_array_set_size(table->levels, kept);
    for (guint i = 0; i < kept; i++)
        index_level(table, &g_array_index(table->levels, TableLevel, i));
}

static void read_levels(Table *table, const json_t *header, const json_t *data) {
    g_autoptr(GHashTable) numbers_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const char *tag = keep_member(table, header, "tag");
    if (*tag == '\0')
        tag = table->symbol;
    g_autofree char *prefix = g_utf8_substring(tag, 0, MIN(g_utf8_strlen(tag, -1), LONGEST_PREFIX));
    LevelReader reader = {table, prefix, numbers_by_name};

    const json_t *order = json_object_get(header, "level_order");
    for (size_t i = 0; i < json_array_size(order); i++)
        level_named(&reader, keep_text(table, json_array_get(order, i)));
    for (size_t file = 0; file < json_array_size(data); file++) {
        const json_t *rows = json_array_get(data, file);
        const json_t *renames = json_array_get(json_object_get(header, "data_rule"), file);
        for (size_t i = 0; i < json_array_size(rows); i++)
            read_row(&reader, json_array_get(rows, i), renames);
    }
    index_levels(table);
}

// Stored results are found by this key, so its recipe is fixed. MD5 comes first because tables
// gain SHA-256s over the years.
static const char *keep_course_key(Table *table, TableCourse *course) {
    g_autoptr(GString) recipe = g_string_new(NULL);
    for (guint i = 0; i < course->charts->len; i++) {
        const TableEntry *entry = &g_array_index(course->charts, TableEntry, i);
        g_string_append_printf(recipe, "%s\n", *entry->md5 != '\0' ? entry->md5 : entry->sha256);
    }
    g_ptr_array_sort(course->constraints, string_order);
    for (guint i = 0; i < course->constraints->len; i++)
        g_string_append_printf(recipe, "%s\n", (const char *)course->constraints->pdata[i]);
    char key[SHA256_HEX_SIZE];
    hash_sha256(recipe->str, recipe->len, key);
    return g_string_chunk_insert(table->strings, key);
}

static void read_course_rules(Table *table, const json_t *object, bool is_grade,
                              TableCourse *course) {
    if (is_grade) {
        g_ptr_array_add(course->constraints, g_string_chunk_insert(table->strings, "grade_mirror"));
        g_ptr_array_add(course->constraints, g_string_chunk_insert(table->strings, "gauge_lr2"));
    }
    const json_t *constraints = json_object_get(object, "constraint");
    for (size_t i = 0; i < json_array_size(constraints); i++) {
        const char *name = keep_text(table, json_array_get(constraints, i));
        if (*name != '\0')
            g_ptr_array_add(course->constraints, (char *)name);
    }
    const json_t *trophies = json_object_get(object, "trophy");
    for (size_t i = 0; i < json_array_size(trophies); i++) {
        const json_t *given = json_array_get(trophies, i);
        TableTrophy trophy = {
            .name = keep_member(table, given, "name"),
            .miss_rate = g_ascii_strtod(keep_member(table, given, "missrate"), NULL),
            .score_rate = g_ascii_strtod(keep_member(table, given, "scorerate"), NULL),
        };
        if (*trophy.name != '\0')
            g_array_append_val(course->trophies, trophy);
    }
}

// Courses mostly give bare hashes, which the table's rows can put a name to. Their hashes stay as
// given, since the course's key is made of them.
static void name_course_chart(const Table *table, TableEntry *entry) {
    const TableEntry *row = table_find_entry(table, entry->sha256, entry->md5);
    if (row == NULL || *entry->title != '\0')
        return;
    entry->title = row->title;
    entry->artist = row->artist;
    entry->url = row->url;
    entry->url_diff = row->url_diff;
}

// A chart with no valid hash keeps its place, as one that nobody owns: without it, this would be a
// different course.
static GArray *read_course_charts(Table *table, const json_t *object) {
    const json_t *lists[] = {json_object_get(object, "charts"), json_object_get(object, "md5"),
                             json_object_get(object, "sha256")};
    size_t count = 0;
    for (size_t list = 0; list < G_N_ELEMENTS(lists) && count == 0; list++)
        count = json_array_size(lists[list]);

    GArray *entries = g_array_new(false, false, sizeof(TableEntry));
    for (size_t i = 0; i < count; i++) {
        TableEntry entry = {0}, other;
        for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
            if (json_array_size(lists[list]) != count)
                continue;
            bool has_hash = read_entry(table, json_array_get(lists[list], i), &other);
            if (has_hash || entry.title == NULL)
                entry = other;
            if (has_hash)
                break;
        }
        name_course_chart(table, &entry);
        g_array_append_val(entries, entry);
    }
    return entries;
}

static void read_course(Table *table, const json_t *object, bool is_grade) {
    g_autoptr(GArray) entries = read_course_charts(table, object);
    if (entries->len == 0)
        return;

    TableCourse course = {
        .name = keep_member(table, object, "name"),
        .charts = g_steal_pointer(&entries),
        .constraints = g_ptr_array_new(),
        .trophies = g_array_new(false, false, sizeof(TableTrophy)),
    };
    read_course_rules(table, object, is_grade, &course);
    course.key = keep_course_key(table, &course);
    g_array_append_val(table->courses, course);
}

// The list holds courses, or lists of them.
static void read_courses(Table *table, const json_t *list, bool is_grade) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (json_is_object(item))
            read_course(table, item, is_grade);
        for (size_t j = 0; j < json_array_size(item); j++)
            read_course(table, json_array_get(item, j), is_grade);
    }
}

Table *table_parse(const json_t *document, GError **error) {
    g_autoptr(Table) table = g_new0(Table, 1);
    table->strings = g_string_chunk_new(STRING_BLOCK_BYTES);
    table->levels = g_array_new(false, false, sizeof(TableLevel));
    table->courses = g_array_new(false, false, sizeof(TableCourse));
    table->positions =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);

    const json_t *header = json_object_get(document, "header");
    table->name = keep_member(table, header, "name");
    table->symbol = keep_member(table, header, "symbol");
    table->source = keep_member(table, document, "source");
    table->is_from_internet =
        json_is_true(json_object_get(document, "from_internet")) ||
        (table_is_web_address(table->source) && !address_names_home(table->source));
    double fetched_at = json_number_value(json_object_get(document, "fetched_at"));
    table->fetched_at = (int64_t)CLAMP(fetched_at, 0, G_MAXUINT32);
    char hash[SHA256_HEX_SIZE];
    hash_sha256(table->source, strlen(table->source), hash);
    table->id = g_string_chunk_insert_len(table->strings, hash, ID_LENGTH);

    read_levels(table, header, json_object_get(document, "data"));
    read_courses(table, json_object_get(header, "course"), false);
    read_courses(table, json_object_get(header, "grade"), true);

    if (json_number_value(json_object_get(document, "version")) > TABLE_DOCUMENT_VERSION)
        error_set(error, ERROR_BAD_INPUT, "the table was stored by a newer version of Beatfall");
    else if (*table->name == '\0')
        error_set(error, ERROR_BAD_INPUT, "not a table's header: it has no \"name\"");
    else if (table->entry_count == 0 && table->courses->len == 0)
        error_set(error, ERROR_BAD_INPUT,
                  "the table has no row with a \"level\" and a hash, and no course");
    else
        return g_steal_pointer(&table);
    return NULL;
}

json_t *table_parse_json(const void *bytes, size_t size, GError **error) {
    g_autofree char *text = text_decode(bytes, size, NULL, error);
    if (text == NULL)
        return NULL;
    int line = 0;
    json_t *value = json_text_parse(text, &line, NULL, error);
    if (value == NULL && line > 0)
        g_prefix_error(error, "line %d: ", line);
    return value;
}

// An attribute's value, in either quotes or none.
static char *find_attribute(const char *tag, const char *name) {
    g_autofree char *pattern =
        g_strdup_printf("\\s%s\\s*=\\s*(?|\"([^\"]*)\"|'([^']*)'|([^\\s>]+))", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, tag, 0, &match) ? g_strstrip(g_match_info_fetch(match, 1)) : NULL;
}

char *table_parse_page(const void *bytes, size_t size) {
    g_autofree char *page = text_decode(bytes, size, NULL, NULL);
    g_autofree char *lower = g_ascii_strdown(page != NULL ? page : "", -1);
    int tags_left = MOST_TAGS_TRIED;
    for (const char *at = strchr(lower, '<'); at != NULL && tags_left > 0; at = strchr(at, '<')) {
        bool is_comment = strncmp(at, "<!--", strlen("<!--")) == 0;
        const char *end = strstr(at, is_comment ? "-->" : ">");
        if (end == NULL)
            break;
        if (strncmp(at, "<meta", strlen("<meta")) == 0 &&
            g_strstr_len(at, end - at, "bmstable") != NULL) {
            tags_left--;
            g_autofree char *tag =
                g_utf8_make_valid(page + (at - lower), MIN(end - at, LONGEST_TAG));
            g_autofree char *name = find_attribute(tag, "name");
            g_autofree char *content = find_attribute(tag, "content");
            if (name != NULL && content != NULL && g_ascii_strcasecmp(name, "bmstable") == 0) {
                GString *address = g_string_new(content);
                g_string_replace(address, "&amp;", "&", 0);
                return g_string_free(address, false);
            }
        }
        at = end;
    }
    return NULL;
}
