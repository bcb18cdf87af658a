#include "base/files.h"
#include "skin/compile/compiler.h"

#include <math.h>
#include <string.h>

enum { LARGEST_CANVAS = 16384, LONGEST_WAIT_S = 600, MOST_CHOICES = 1000 };

static const char *read_literal(Compiler *compiler, Parser *parser) {
    const Node *node = parse_expression(parser);
    return node ? compile_literal(compiler, node) : NULL;
}

static Value read_constant(Compiler *compiler, Parser *parser) {
    Where where = parser->at->where;
    const Node *node = parse_expression(parser);
    if (!node)
        return value_of(NULL, where);
    return node->kind == NODE_STRING ? value_of_text(compiler, node->text, where)
                                     : compile_value(compiler, node);
}

static const char *read_variable(Parser *parser) {
    const Token *token = parser_expect(parser, TOKEN_VARIABLE, "a name such as $wide");
    return token ? token->text : NULL;
}

static void run_define(Compiler *compiler, Parser *parser, Where where) {
    const char *name = read_variable(parser);
    bool has_value = parser_accept(parser, ':') || parser_accept(parser, '=');
    Value value = has_value ? read_constant(compiler, parser) : value_of_number(compiler, 1, where);
    if (name)
        definition_set(compiler, name, &value, where);
}

static void preprocess_include(Compiler *compiler, const char *path, Where where);

static void run_include(Compiler *compiler, Parser *parser, Where where) {
    const Token *first = parser->at;
    if (first->kind == TOKEN_VARIABLE && first[1].kind == TOKEN_END &&
        !definition_find(compiler, first->text, where)) {
        loader_warn(compiler->loader, parser->at++->where,
                    "$%s is not defined, so nothing is included", first->text);
        return;
    }
    const char *name = read_literal(compiler, parser);
    const char *path = name ? loader_find_file(compiler->loader, where, name) : NULL;
    if (path)
        preprocess_include(compiler, path, where);
    else if (name)
        loader_warn(compiler->loader, first->where, "cannot find the file '%s' to include", name);
}

static bool is_loading(const Compiler *compiler, const char *path) {
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);
    for (guint i = 0; i < compiler->layers->len; i++) {
        const Layer *layer = g_ptr_array_index(compiler->layers, i);
        g_autofree char *each = g_canonicalize_filename(layer->file->path, NULL);
        if (strcmp(each, wanted) == 0)
            return true;
    }
    return false;
}

// A player's own "default" may extend the bundled one, so a skin in the chain is passed over.
static char *find_extended(Compiler *compiler, const char *name, Where where, bool *is_cycle) {
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *folder = compiler->loader->setup->skin_folders; folder && *folder;
         folder++)
        g_ptr_array_add(places, g_build_filename(*folder, name, NULL));
    g_ptr_array_add(places, g_build_filename(where.file->folder, "..", name, NULL));
    if (file_name_is_absolute(name))
        g_ptr_array_insert(places, 0, g_strdup(name));
    else
        g_ptr_array_insert(places, strpbrk(name, "./\\") ? 0 : -1,
                           g_build_filename(where.file->folder, name, NULL));
    for (guint i = 0; i < places->len; i++) {
        char *place = g_strdelimit(g_ptr_array_index(places, i), "\\", G_DIR_SEPARATOR);
        g_autofree char *path = skin_find(place, compiler->scene, NULL);
        if (path && !is_loading(compiler, path))
            return g_steal_pointer(&path);
        *is_cycle |= path != NULL;
    }
    return NULL;
}

static void run_extends(Compiler *compiler, Parser *parser, Where where) {
    Loader *loader = compiler->loader;
    Layer *layer = g_ptr_array_index(compiler->layers, where.file->layer);
    const char *name = read_literal(compiler, parser);
    if (!name)
        return;
    if (layer->extends) {
        loader_error(loader, where, "a skin can extend only one other");
        return;
    }
    layer->extends = true;
    compiler->scene_is_settled = true;
    bool is_cycle = false;
    g_autofree char *path = find_extended(compiler, name, where, &is_cycle);
    if (path)
        preprocess_skin(compiler, path, NULL, 0, &where);
    else if (is_cycle)
        loader_stop(loader, where, "a cycle: '%s' ends up extending itself", name);
    else
        loader_stop(loader, where, "cannot find a skin '%s' with a %s.skin", name,
                    compiler->scene->name);
}

// A title that comes twice is one choice for the player.
static void add_choice(Compiler *compiler, SkinChoice choice, Where where) {
    for (guint i = 0; i < compiler->choices->len; i++) {
        if (g_array_index(compiler->choices, SkinChoice, i).title == choice.title)
            return;
    }
    if (compiler->choices->len == MOST_CHOICES)
        loader_stop(compiler->loader, where, "too many options (the limit is %d)", MOST_CHOICES);
    g_array_append_val(compiler->choices, choice);
}

static const char *players_choice(const Compiler *compiler, const char *title) {
    const SkinSetup *setup = compiler->loader->setup;
    return setup->chosen ? setup->chosen(setup->data, title) : NULL;
}

typedef struct {
    const char *name;
    Value value;
    const char *label;
} Alternative;

// `$a: "A", $b: "B"`, or `$size = 12: "Normal", 8: "Thin"`. False after an error.
static bool read_alternatives(Compiler *compiler, Parser *parser, GArray *alternatives) {
    const char *shared = NULL;
    if (parser->at->kind == TOKEN_VARIABLE && parser->at[1].kind == '=') {
        shared = read_variable(parser);
        parser_accept(parser, '=');
    }
    do {
        Alternative each = {.name = shared ? shared : read_variable(parser)};
        each.value = shared ? read_constant(compiler, parser)
                            : value_of_number(compiler, 1, parser->at->where);
        parser_expect(parser, ':', "':' and a label");
        each.label = read_literal(compiler, parser);
        if (!each.label)
            return false;
        g_array_append_val(alternatives, each);
    } while (parser_accept(parser, ',') && parser->at->kind != TOKEN_END);
    return true;
}

static void run_option(Compiler *compiler, Parser *parser, Where where) {
    const char *title = read_literal(compiler, parser);
    g_autoptr(GArray) alternatives = g_array_new(FALSE, FALSE, sizeof(Alternative));
    if (!title || !parser_expect(parser, ',', "',' and the choices") ||
        !read_alternatives(compiler, parser, alternatives))
        return;

    const char *wanted = players_choice(compiler, title);
    const char **labels = loader_keep(compiler->loader, (alternatives->len + 1) * sizeof *labels);
    const Alternative *chosen = &g_array_index(alternatives, Alternative, 0);
    Value off = value_of_number(compiler, 0, where);
    for (guint i = 0; i < alternatives->len; i++) {
        const Alternative *each = &g_array_index(alternatives, Alternative, i);
        labels[i] = each->label;
        if (g_strcmp0(each->label, wanted) == 0)
            chosen = each;
        if (!definition_find(compiler, each->name, where))
            definition_set(compiler, each->name, &off, where);
    }
    definition_set(compiler, chosen->name, &chosen->value, where);
    add_choice(compiler, (SkinChoice){title, chosen->label, .labels = labels}, where);
}

static bool read_figure(Compiler *compiler, const Node *node, double *number) {
    return node &&
           expr_to_constant(compiler, value_to_number(compiler, compile_value(compiler, node)),
                            node->where, "a number setting", number);
}

static bool read_bounds(Compiler *compiler, Parser *parser, SkinChoice *choice) {
    const Node *range = parse_expression(parser);
    if (!range)
        return false;
    bool is_range = range->kind == NODE_BINARY && range->symbol == TOKEN_RANGE;
    if (is_range && (!read_figure(compiler, range->first, &choice->min) ||
                     !read_figure(compiler, range->first->next, &choice->max)))
        return false;
    if (!is_range || !(choice->min < choice->max) || !isfinite(choice->max - choice->min)) {
        loader_error(compiler->loader, range->where,
                     "expected a range from low to high, such as -50..50");
        return false;
    }
    if (!parser_accept(parser, ',') || parser->at->kind == TOKEN_END)
        return true;
    const Node *step = parse_expression(parser);
    if (!read_figure(compiler, step, &choice->step))
        return false;
    if (choice->step > 0 && isfinite(choice->step))
        return true;
    loader_error(compiler->loader, step->where, "the step must be above 0");
    return false;
}

static const char *decimal(Compiler *compiler, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return loader_intern(compiler->loader, g_ascii_formatd(text, sizeof text, "%.10g", number));
}

static void run_number(Compiler *compiler, Parser *parser, Where where) {
    SkinChoice choice = {.title = read_literal(compiler, parser), .is_number = true, .step = 1};
    parser_expect(parser, ',', "','");
    const char *name = read_variable(parser);
    parser_expect(parser, ':', "':' and the default");
    const Node *initial = parse_expression(parser);
    double number = 0;
    bool is_sound = read_figure(compiler, initial, &number) &&
                    parser_expect(parser, ',', "',' and a range, such as -50..50") &&
                    read_bounds(compiler, parser, &choice) && choice.title;
    if (is_sound) {
        if (!(number >= choice.min && number <= choice.max))
            loader_warn(compiler->loader, initial->where, "the default is outside the range");
        number = fmin(fmax(number, choice.min), choice.max);
        choice.initial = decimal(compiler, number);

        // What the player chose may date from when the skin had another range.
        const char *wanted = players_choice(compiler, choice.title);
        char *end = NULL;
        double chosen = wanted ? g_ascii_strtod(wanted, &end) : NAN;
        if (isfinite(chosen) && end != wanted && !*end)
            number = CLAMP(chosen, choice.min, choice.max);
        choice.chosen = decimal(compiler, number);
        add_choice(compiler, choice, where);
    }
    Value value = value_of_number(compiler, number, where);
    if (name)
        definition_set(compiler, name, &value, where);
}

static void run_file(Compiler *compiler, Parser *parser, Where where) {
    Loader *loader = compiler->loader;
    SkinChoice choice = {.title = read_literal(compiler, parser), .folder = where.file->folder};
    parser_expect(parser, ',', "','");
    const char *name = read_variable(parser);
    parser_expect(parser, ':', "':' and a pattern");
    Where pattern_where = parser->at->where;
    choice.pattern = read_literal(compiler, parser);
    parser_expect(parser, ',', "',' and the default path");
    choice.chosen = read_literal(compiler, parser);
    if (!choice.title || !name || !choice.pattern || !choice.chosen)
        return;

    g_autoptr(GRegex) regex = g_regex_new(choice.pattern, 0, 0, NULL);
    if (!regex)
        loader_warn(
            loader, pattern_where,
            "this is not a regular expression; for every PNG in notes, write notes/.*\\.png");
    const char *wanted = players_choice(compiler, choice.title);
    if (wanted && loader_find_file(loader, where, wanted))
        choice.chosen = loader_intern(loader, wanted);
    Value path = value_of_text(compiler, choice.chosen, where);
    definition_set(compiler, name, &path, where);
    add_choice(compiler, choice, where);
}

static void read_type(Compiler *compiler, const char *type, Where where) {
    const SkinScene *const *scenes = compiler->loader->setup->scenes;
    const SkinScene *scene = scene_find((const SkinScene *[]){compiler->scene, NULL}, type);
    if (!scene)
        scene = scene_find(scenes, type);
    if (!scene && scenes) {
        Nearest nearest = {.wanted = type};
        for (; *scenes; scenes++)
            nearest_offer(&nearest, (*scenes)->name);
        g_autofree char *hint = nearest_hint(&nearest);
        loader_warn(compiler->loader, where, "unknown scene '%s'%s", type, hint);
    } else if (!scene || (scene != compiler->scene && compiler->scene_is_settled)) {
        bool follows_extends = ((Layer *)g_ptr_array_index(compiler->layers, 0))->extends &&
                               where.file->layer == 0 && !compiler->loader->setup->scene;
        loader_stop(compiler->loader, where, "this skin is for '%s', but '%s' is being drawn%s",
                    type, compiler->scene->name,
                    follows_extends ? "; put #TYPE before #EXTENDS" : "");
    } else {
        compiler->scene = scene;
        compiler->scene_is_settled = true;
    }
}

static unsigned read_modes(Compiler *compiler, Parser *parser) {
    unsigned modes = 0;
    do {
        Where where = parser->at->where;
        const char *name = read_literal(compiler, parser);
        Mode mode = MODE_7K;
        if (name && mode_from_name(name, &mode)) {
            modes |= 1U << mode;
        } else if (name) {
            g_autofree char *known = mode_names_text();
            loader_error(compiler->loader, where, "unknown key mode '%s'; expected %s", name,
                         known);
        }
    } while (parser_accept(parser, ','));
    return modes;
}

static void read_resolution(Compiler *compiler, const char *text, SkinInfo *info, Where where) {
    if (g_ascii_strcasecmp(text, "sd") == 0)
        text = "640x480";
    if (g_ascii_strcasecmp(text, "hd") == 0)
        text = "1280x720";
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width = 0;
    guint64 height = 0;
    if (g_strv_length(sides) == 2 &&
        g_ascii_string_to_unsigned(g_strstrip(sides[0]), 10, 1, LARGEST_CANVAS, &width, NULL) &&
        g_ascii_string_to_unsigned(g_strstrip(sides[1]), 10, 1, LARGEST_CANVAS, &height, NULL)) {
        info->width = (float)width;
        info->height = (float)height;
        return;
    }
    loader_warn(compiler->loader, where, "expected sd, hd or a size such as 1920x1080, up to %d",
                LARGEST_CANVAS);
}

static void read_seconds(Compiler *compiler, Parser *parser, double *seconds) {
    Value value = read_constant(compiler, parser);
    double number = NAN;
    if (value.word) {
        char *end = NULL;
        number = g_ascii_strtod(value.word, &end);
        number = *end || end == value.word ? NAN : number;
    } else if (!expr_to_constant(compiler, value_to_number(compiler, value), value.where, "a time",
                                 &number)) {
        return;
    }
    if (number >= 0 && number <= LONGEST_WAIT_S)
        *seconds = number;
    else
        loader_warn(compiler->loader, value.where, "expected seconds, from 0 to %d",
                    LONGEST_WAIT_S);
}

static double *seconds_of(SkinInfo *info, Directive directive) {
    double *const fields[DIRECTIVE_COUNT] = {
        [DIRECTIVE_STARTINPUT] = &info->start_input_s,
        [DIRECTIVE_LOADEND] = &info->load_end_s,
        [DIRECTIVE_READY] = &info->ready_s,
        [DIRECTIVE_FADEOUT] = &info->fade_out_s,
        [DIRECTIVE_CLOSE] = &info->close_s,
        [DIRECTIVE_SCENETIME] = &info->scene_time_s,
    };
    return fields[directive];
}

// As #MODES "5k", "7k" would, unless this skin or one over it has said otherwise.
static void imply_seven_keys(Compiler *compiler, Where where) {
    const SourceFile **setter = &compiler->directive_setters[DIRECTIVE_MODES];
    if (*setter && (*setter)->layer <= where.file->layer)
        return;
    compiler->skin->info.modes = 1U << MODE_5K | 1U << MODE_7K;
    *setter = where.file;
}

static void read_setting(Compiler *compiler, Directive directive, Parser *parser, SkinInfo *info) {
    if (seconds_of(info, directive)) {
        read_seconds(compiler, parser, seconds_of(info, directive));
        return;
    }
    if (directive == DIRECTIVE_MODES) {
        info->inherits_modes = parser->at->where.file->layer > 0;
        info->modes = read_modes(compiler, parser);
        return;
    }
    Where where = parser->at->where;
    if (parser->at->kind == TOKEN_NUMBER && parser->at[1].kind == TOKEN_NAME) {
        loader_warn(compiler->loader, where, "this needs quotes around it");
        parser->lost = true;
        return;
    }
    const char *text = read_literal(compiler, parser);
    if (!text)
        return;
    if (directive == DIRECTIVE_TITLE)
        info->title = text;
    if (directive == DIRECTIVE_AUTHOR)
        info->author = text;
    if (directive == DIRECTIVE_RESOLUTION)
        read_resolution(compiler, text, info, where);
    if (directive == DIRECTIVE_TYPE)
        read_type(compiler, text, where);
    if (directive == DIRECTIVE_TYPE && g_ascii_strcasecmp(text, "7keys") == 0 &&
        info == &compiler->skin->info)
        imply_seven_keys(compiler, where);
}

// What an extending skin says stands, whichever comes first.
static void run_setting(Compiler *compiler, Directive directive, Parser *parser, Where where) {
    const SourceFile **setter = &compiler->directive_setters[directive];
    SkinInfo ignored = {0};
    bool counts = !*setter || (*setter)->layer >= where.file->layer;
    read_setting(compiler, directive, parser, counts ? &compiler->skin->info : &ignored);
    if (counts)
        *setter = where.file;
}

// Runs the directives that are not #IF and its kin.
static void run_directive(Compiler *compiler, Directive directive, Parser *parser, Where where) {
    switch (directive) {
    case DIRECTIVE_DEFINE:
        run_define(compiler, parser, where);
        break;
    case DIRECTIVE_UNDEF: {
        const char *name = read_variable(parser);
        if (name)
            definition_set(compiler, name, NULL, where);
        break;
    }
    case DIRECTIVE_INCLUDE:
        run_include(compiler, parser, where);
        break;
    case DIRECTIVE_EXTENDS:
        run_extends(compiler, parser, where);
        break;
    case DIRECTIVE_OPTION:
        run_option(compiler, parser, where);
        break;
    case DIRECTIVE_NUMBER:
        run_number(compiler, parser, where);
        break;
    case DIRECTIVE_FILE:
        run_file(compiler, parser, where);
        break;
    default:
        run_setting(compiler, directive, parser, where);
    }
}

typedef struct {
    Where where;
    bool is_active;
    bool is_decided; // a branch was taken, or the whole #IF is inside one that was not
    bool has_else;
} Branch;

typedef struct {
    Compiler *compiler;
    Branch branches[LIMIT_NESTING];
    int depth;
} Reader;

static void report_unreadable(Compiler *compiler, const char *path, const GError *error) {
    SourceFile file = {.path = path};
    loader_error(compiler->loader, (Where){.file = &file}, "%s", error->message);
}

static const char *decode(Compiler *compiler, const char *path, const char *bytes, size_t size,
                          Where where) {
    compiler->text_bytes += size;
    if (++compiler->file_count > LIMIT_INCLUDES || compiler->text_bytes > LIMIT_TEXT_BYTES) {
        loader_stop(compiler->loader, where,
                    "the skin has too much text (the limits are %d files and %zu MB)",
                    LIMIT_INCLUDES, LIMIT_TEXT_BYTES / MEGABYTES(1));
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    char *text = text_decode(bytes, size, NULL, &error);
    if (!text)
        report_unreadable(compiler, path, error);
    return loader_adopt(compiler->loader, text);
}

const char *read_text(Compiler *compiler, const char *path, Where where) {
    g_autoptr(GError) error = NULL;
    const SkinFiles *files = compiler->loader->setup->files;
    GBytes *made = files ? files->read(files->data, path) : NULL;
    if (made)
        return decode(compiler, path, g_bytes_get_data(made, NULL), g_bytes_get_size(made), where);
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_TEXT_BYTES, &size, &error);
    if (bytes)
        return decode(compiler, path, bytes, size, where);
    report_unreadable(compiler, path, error);
    return NULL;
}

bool next_line(const char **text, Where *where, size_t *length) {
    const char *line = *text;
    if (!*line)
        return false;
    *length = strcspn(line, "\r\n");
    const char *end = line + *length;
    *text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    where->line_text = line;
    where->line++;
    where->offset = 0;
    return true;
}

static bool is_active(const Reader *reader) {
    return reader->depth == 0 || reader->branches[reader->depth - 1].is_active;
}

static bool test_condition(Compiler *compiler, Parser *parser) {
    const Node *node = parse_expression(parser);
    if (!node)
        return false;
    compiler->in_directive_condition = true;
    const Expr *condition = value_to_condition(compiler, compile_value(compiler, node));
    compiler->in_directive_condition = false;
    double truth = 0;
    return expr_to_constant(compiler, condition, node->where, "#IF", &truth) && truth != 0;
}

// Runs a directive whose arguments are `length` bytes at `arguments`. For #IF, gives its truth.
static bool run_with_arguments(Compiler *compiler, Directive directive, Where where,
                               Where arguments, size_t length) {
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    lex(compiler->loader, arguments.line_text + arguments.offset, length, arguments, tokens);
    lex_end(tokens, arguments);
    Parser parser = parser_new(compiler->loader, tokens);
    bool holds = false;
    if (directive == DIRECTIVE_IF || directive == DIRECTIVE_ELSEIF)
        holds = test_condition(compiler, &parser);
    else
        run_directive(compiler, directive, &parser, where);
    if (!parser.lost && parser.at->kind != TOKEN_END)
        loader_warn(compiler->loader, parser.at->where, "the rest of this #%s is ignored",
                    DIRECTIVES[directive].name);
    return holds;
}

// Follows #IF and its kin. Returns the branch that may now be taken, if any.
static Branch *step_branches(Reader *reader, Directive directive, Where where) {
    Loader *loader = reader->compiler->loader;
    if (directive == DIRECTIVE_IF) {
        if (reader->depth == LIMIT_NESTING) {
            loader_stop(loader, where, "#IF is nested too deeply (the limit is %d levels)",
                        LIMIT_NESTING);
            return NULL;
        }
        reader->branches[reader->depth] = (Branch){where, .is_decided = !is_active(reader)};
        reader->depth++;
    } else if (reader->depth == 0) {
        loader_warn(loader, where, "#%s has no #IF", DIRECTIVES[directive].name);
        return NULL;
    } else if (directive == DIRECTIVE_ENDIF) {
        reader->depth--;
        return NULL;
    }
    Branch *branch = &reader->branches[reader->depth - 1];
    if (branch->has_else)
        loader_warn(loader, where, "#%s comes after #ELSE", DIRECTIVES[directive].name);
    branch->has_else |= directive == DIRECTIVE_ELSE;
    branch->is_active = false;
    return branch->is_decided ? NULL : branch;
}

static bool find_directive(Reader *reader, const char *name, Where where, Directive *directive) {
    for (*directive = 0; *directive < DIRECTIVE_COUNT; (*directive)++) {
        if (strcmp(DIRECTIVES[*directive].name, name) == 0)
            return true;
    }
    if (!is_active(reader))
        return false;
    Nearest nearest = {.wanted = name};
    for (Directive each = 0; each < DIRECTIVE_COUNT; each++)
        nearest_offer(&nearest, DIRECTIVES[each].name);
    g_autofree char *hint = nearest_hint(&nearest);
    loader_warn(reader->compiler->loader, where, "unknown directive '#%s'%s", name,
                *name ? hint : "; a comment starts with //");
    return false;
}

// `where` is at the line's `#`.
static void read_directive(Reader *reader, Where where, size_t line_length) {
    const char *start = where.line_text + where.offset + 1;
    int name_length = 0;
    while (g_ascii_isalnum(start[name_length]) && name_length < LIMIT_SKIN_NAME_LENGTH)
        name_length++;
    g_autofree char *name = g_ascii_strup(start, name_length);
    Directive directive = DIRECTIVE_IF;
    if (!find_directive(reader, name, where, &directive))
        return;

    Where arguments = where;
    arguments.offset += 1 + name_length;
    size_t length = line_length - (size_t)arguments.offset;
    if (directive > DIRECTIVE_ENDIF) {
        if (is_active(reader))
            run_with_arguments(reader->compiler, directive, where, arguments, length);
        return;
    }
    Branch *branch = step_branches(reader, directive, where);
    if (branch)
        branch->is_decided = branch->is_active =
            directive == DIRECTIVE_ELSE ||
            run_with_arguments(reader->compiler, directive, where, arguments, length);
}

static void read_lines(Compiler *compiler, const SourceFile *file, const char *text) {
    const Layer *layer = g_ptr_array_index(compiler->layers, file->layer);
    Reader reader = {.compiler = compiler};
    Where where = {.file = file};
    size_t length = 0;
    g_ptr_array_add(compiler->open_files, (void *)file);
    while (next_line(&text, &where, &length) && loader_spend(compiler->loader, where, 0)) {
        where.version = compiler->version;
        Where start = where;
        start.offset = (int)strspn(where.line_text, " \t");
        const char *first = where.line_text + start.offset;
        if (*first == '#' && !starts_with_color(first))
            read_directive(&reader, start, length);
        else if (is_active(&reader))
            lex(compiler->loader, where.line_text, length, where, layer->tokens);
    }
    g_ptr_array_remove_index(compiler->open_files, compiler->open_files->len - 1);
    if (reader.depth > 0)
        loader_warn(compiler->loader, reader.branches[reader.depth - 1].where,
                    "this #IF has no #ENDIF");
}

static const SourceFile *new_file(Compiler *compiler, const char *path, const char *folder,
                                  int layer) {
    Loader *loader = compiler->loader;
    SourceFile *file = loader_scratch(loader, sizeof *file);
    *file = (SourceFile){loader_intern(loader, path), loader_intern(loader, folder), layer};
    return file;
}

// A file may include itself under an #IF, so a cycle shows only when it does not end.
static bool may_open(Compiler *compiler, const char *path, Where where) {
    const GPtrArray *open = compiler->open_files;
    if (open->len <= LIMIT_INCLUDE_DEPTH)
        return true;
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);
    bool is_cycle = false;
    for (guint i = 0; i < open->len; i++) {
        const SourceFile *file = g_ptr_array_index(open, i);
        g_autofree char *each = g_canonicalize_filename(file->path, NULL);
        is_cycle |= strcmp(each, wanted) == 0;
    }
    g_autofree char *name = g_path_get_basename(path);
    if (is_cycle)
        loader_stop(compiler->loader, where, "an include cycle: '%s' ends up including itself",
                    name);
    else
        loader_stop(compiler->loader, where, "includes are nested too deeply (the limit is %d)",
                    LIMIT_INCLUDE_DEPTH);
    return false;
}

static void preprocess_include(Compiler *compiler, const char *path, Where where) {
    const char *text = may_open(compiler, path, where) ? read_text(compiler, path, where) : NULL;
    if (text)
        read_lines(compiler, new_file(compiler, path, where.file->folder, where.file->layer), text);
}

void preprocess_skin(Compiler *compiler, const char *path, const char *bytes, size_t size,
                     const Where *where) {
    if (where && !may_open(compiler, path, *where))
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    Layer *layer = g_new0(Layer, 1);
    layer->file = new_file(compiler, path, folder, (int)compiler->layers->len);
    layer->tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    layer->overrides = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(compiler->layers, layer);
    loader_depend(compiler->loader, path);

    Where whole = {.file = layer->file};
    const char *text =
        bytes ? decode(compiler, path, bytes, size, whole) : read_text(compiler, path, whole);
    if (text)
        read_lines(compiler, layer->file, text);
    lex_end(layer->tokens, whole);
}
