#include "base/io/files.h"
#include "skin/compile/compiler.h"

#include <string.h>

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

void preprocess_include(Compiler *compiler, const char *path, Where where) {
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
