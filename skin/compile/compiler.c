#include "skin/compile/compiler.h"

#include "base/rng.h"
#include "skin/compile/compile.h"

#include <string.h>

static void bind_item(Compiler *compiler, const Node *names, Value item) {
    int count = node_count(names);
    bool fits = item.kind == VALUE_LIST && item.count == count;
    if (count > 1 && !fits && item.kind != VALUE_INVALID)
        loader_error(compiler->loader, item.where,
                     "expected a list of %d values, one for each of "
                     "the loop's variables",
                     count);
    for (int i = 0; names; names = names->next, i++) {
        Value value = count == 1 ? item : fits ? item.items[i] : value_of(NULL, item.where);
        variable_declare(compiler, names->text, value);
    }
}

static void compile_for(Compiler *compiler, const Statement *loop, Output *output) {
    Loader *loader = compiler->loader;
    Value list = compile_value(compiler, loop->value);
    if (list.kind != VALUE_LIST && list.kind != VALUE_INVALID)
        loader_error(loader, loop->value->where, "expected a list, such as 1..7 or [a, b]");
    const char *index_name = loader_intern(loader, "index");
    Scope *outside = compiler->scope;
    for (int turn = 0; turn < list.count; turn++) {
        if (++compiler->loop_turns > LIMIT_SKIN_LOOP_TURNS)
            loader_stop(loader, loop->where, "the loops take too many turns (the limit is %d)",
                        LIMIT_SKIN_LOOP_TURNS);
        if (!loader_spend(loader, loop->where, (size_t)node_count(loop->arguments)))
            return;
        Scope scope;
        scope_open(compiler, &scope, outside, false);
        variable_declare(compiler, index_name, value_of_number(compiler, turn, loop->where));
        bind_item(compiler, loop->arguments, list.items[turn]);
        compile_statements(compiler, loop->body, output);
        scope_close(compiler, outside);
    }
}

static void compile_if(Compiler *compiler, const Statement *statement, Output *output) {
    const Expr *condition = value_to_condition(compiler, compile_value(compiler, statement->value));
    double truth = 0;
    if (condition && !expr_is_constant(condition))
        loader_error(
            compiler->loader, statement->value->where,
            "'if' is worked out at load; for a live value write group <condition> { ... }");
    else if (condition)
        truth = condition->number;
    compile_statements(compiler, truth != 0 ? statement->body : statement->otherwise, output);
}

static void compile_source(Compiler *compiler, const Statement *statement) {
    const char *name = compile_literal(compiler, statement->source);
    Draft draft;
    if (!draft_begin(compiler, &draft, KIND_IMAGE_SOURCE, statement->value->where))
        return;
    draft.path = compile_literal(compiler, statement->value);
    if (name && draft.path)
        source_define(compiler, name, &draft);
}

// Components and edits take effect before any statement is compiled.
static bool is_hoisted(const Statement *statement) {
    Edit edit = EDIT_REMOVE;
    return statement->kind == STATEMENT_COMPONENT ||
           (statement->kind == STATEMENT_ELEMENT && edit_from_name(statement->name, &edit));
}

static void compile_statement(Compiler *compiler, const Statement *statement, Output *output) {
    if (is_hoisted(statement))
        loader_error(compiler->loader, statement->where,
                     "'%s' cannot be inside braces; to make it optional, use #IF",
                     statement->kind == STATEMENT_COMPONENT ? "component" : statement->name);
    else if (statement->kind == STATEMENT_ELEMENT)
        compile_part(compiler, statement, output);
    else if (statement->kind == STATEMENT_SOURCE)
        compile_source(compiler, statement);
    else if (statement->kind == STATEMENT_ASSIGN)
        variable_assign(compiler, statement);
    else if (statement->kind == STATEMENT_FOR)
        compile_for(compiler, statement, output);
    else
        compile_if(compiler, statement, output);
}

void compile_statements(Compiler *compiler, const Statement *first, Output *output) {
    for (; first && loader_enter(compiler->loader, first->where); first = first->next) {
        compile_statement(compiler, first, output);
        loader_leave(compiler->loader);
    }
}

static void hoist(Compiler *compiler, const Layer *layer) {
    for (Statement *statement = layer->statements; statement; statement = statement->next) {
        void *name = (void *)statement->name;
        if (statement->kind == STATEMENT_COMPONENT)
            g_hash_table_insert(compiler->components, name, statement);
        else if (is_hoisted(statement))
            edits_collect(compiler, statement);
        else if (statement->kind == STATEMENT_ASSIGN &&
                 !g_hash_table_contains(layer->overrides, name))
            g_hash_table_insert(layer->overrides, name, statement);
    }
}

static void compile_layers(Compiler *compiler) {
    int last = (int)compiler->layers->len - 1;
    for (int index = last; index >= 0; index--) {
        Layer *layer = g_ptr_array_index(compiler->layers, index);
        Parser parser = parser_new(compiler->loader, layer->tokens);
        layer->statements = parse_skin(&parser);
        hoist(compiler, layer);
    }
    Output output = {&compiler->skin->elements};
    for (compiler->layer = last; compiler->layer >= 0; compiler->layer--) {
        const Layer *layer = g_ptr_array_index(compiler->layers, compiler->layer);
        for (const Statement *statement = layer->statements;
             statement && loader_spend(compiler->loader, statement->where, 1);
             statement = statement->next) {
            if (!is_hoisted(statement))
                compile_statement(compiler, statement, &output);
        }
    }
    edits_report_unused(compiler);
}

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, USUAL_HIT_BOXES = 256 };

static SkinProgram *program_new(const SkinSetup *setup) {
    SkinProgram *skin = g_new0(SkinProgram, 1);
    skin->info = (SkinInfo){.title = "",
                            .author = "",
                            .width = DEFAULT_WIDTH,
                            .height = DEFAULT_HEIGHT,
                            .modes = UNSAID_MODES};
    skin->host = setup->host;
    skin->lane_direction = DIRECTION_DOWN;
    skin->pool = pool_new();
    skin->songbars = g_ptr_array_new();
    skin->bmfonts = g_ptr_array_new_with_free_func((GDestroyNotify)bmfont_free);
    skin->frame = FIRST_FRAME;
    skin->hits = g_array_sized_new(FALSE, FALSE, sizeof(HitBox), USUAL_HIT_BOXES);
    return skin;
}

void skin_program_free(SkinProgram *skin) {
    if (!skin)
        return;
    pool_clear(&skin->pool);
    g_ptr_array_unref(skin->songbars);
    g_ptr_array_unref(skin->bmfonts);
    g_array_unref(skin->hits);
    g_free(skin);
}

static void layer_free(void *data) {
    Layer *layer = data;
    g_array_unref(layer->tokens);
    g_hash_table_unref(layer->overrides);
    g_free(layer);
}

// g_double_hash() would drop the fraction.
static guint hash_number(const void *number) {
    uint64_t bits = 0;
    memcpy(&bits, number, sizeof bits);
    return (guint)rng_mix(0, bits);
}

static void compiler_init(Compiler *compiler, Loader *loader, SkinProgram *skin, const char *path) {
    *compiler = (Compiler){
        .loader = loader,
        .skin = skin,
        .scene = scene_for_file(loader->setup, path),
        .scene_is_settled = loader->setup->scene != NULL,
        .layers = g_ptr_array_new_with_free_func(layer_free),
        .definitions = g_hash_table_new(NULL, NULL),
        .tested_undefined = g_hash_table_new(NULL, NULL),
        .open_files = g_ptr_array_new(),
        .choices = g_array_new(FALSE, FALSE, sizeof(SkinChoice)),
        .scope = &compiler->globals,
        .overridden = g_hash_table_new(NULL, NULL),
        .components = g_hash_table_new(NULL, NULL),
        .constants = g_hash_table_new(hash_number, g_double_equal),
        .templates = g_hash_table_new(NULL, NULL),
        .edits = g_ptr_array_new(),
        .context = {.repeats = 1},
        .picture_sources = g_hash_table_new(NULL, NULL),
        .font_sources = g_hash_table_new(NULL, NULL),
        .sources = g_ptr_array_new(),
        .uses = g_array_new(FALSE, FALSE, sizeof(SourceUse)),
    };
}

static void compiler_clear(Compiler *compiler) {
    scope_close(compiler, NULL);
    g_ptr_array_unref(compiler->layers);
    g_hash_table_unref(compiler->definitions);
    g_hash_table_unref(compiler->tested_undefined);
    g_ptr_array_unref(compiler->open_files);
    g_array_unref(compiler->choices);
    g_hash_table_unref(compiler->overridden);
    g_hash_table_unref(compiler->components);
    g_hash_table_unref(compiler->constants);
    g_hash_table_unref(compiler->templates);
    g_ptr_array_unref(compiler->edits);
    g_hash_table_unref(compiler->picture_sources);
    g_hash_table_unref(compiler->font_sources);
    g_ptr_array_unref(compiler->sources);
    g_array_unref(compiler->uses);
}

// Once the directives have said which scene it is.
static void adopt_scene(Compiler *compiler) {
    SkinProgram *skin = compiler->skin;
    NameTable names = scene_names(compiler->scene);
    skin->info.scene = compiler->scene;
    skin->known = (KnownSlots){
        .bga = names_find(names, SKIN_PICTURE, "bga", NO_INDEX),
        .bga_layer = names_find(names, SKIN_PICTURE, "bga_layer", NO_INDEX),
        .bga_miss = names_find(names, SKIN_PICTURE, "bga_miss", NO_INDEX),
        .exhard = names_find(names, SKIN_FLAG, "gauge_exhard", NO_INDEX),
        .songs = names_find(names, SKIN_LIST, "songs", NO_INDEX),
    };
    int songs = skin->known.songs;
    NameTable fields = songs == NO_SLOT ? (NameTable){0} : list_fields(&names.names[songs]);
    for (int type = 0; type < SONGBAR_TYPE_COUNT; type++)
        skin->known.song_types[type] =
            names_find(fields, SKIN_FLAG, PARAMS[PARAM_SONGBAR_TYPE].words[type].name, NO_INDEX);
    Element *song_list = loader_scratch(compiler->loader, sizeof *song_list);
    song_list->kind = KIND_LIST;
    song_list->slot.index = songs;
    compiler->song_list = song_list;

    int most_fields = 0;
    for (int slot = 0; slot < names.count; slot++)
        most_fields = MAX(most_fields, names.names[slot].field_count);
    skin->row = loader_keep(compiler->loader, (size_t)most_fields * sizeof *skin->row);
}

static void keep_choices(Compiler *compiler) {
    const GArray *choices = compiler->choices;
    SkinChoice *kept = loader_keep(compiler->loader, choices->len * sizeof *kept);
    for (guint i = 0; i < choices->len; i++)
        kept[i] = g_array_index(choices, SkinChoice, i);
    compiler->skin->info.choices = kept;
    compiler->skin->info.choice_count = (int)choices->len;
}

SkinProgram *skin_compile(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                          Diagnostics *diagnostics, GHashTable *reported, bool *failed) {
    SkinProgram *skin = program_new(setup);
    Loader loader = loader_new(setup, diagnostics, reported, &skin->pool);
    Compiler compiler;
    compiler_init(&compiler, &loader, skin, path);

    preprocess_skin(&compiler, path, bytes, size, NULL);
    adopt_scene(&compiler);
    keep_choices(&compiler);
    compile_layers(&compiler);
    link_sources(&compiler);
    skin->expects_notes = compiler.directive_setters[DIRECTIVE_TYPE] || compiler.mentions_notes;
    skin->steps = loader.steps;
    *failed = loader.failed;

    compiler_clear(&compiler);
    loader_clear(&loader);
    return skin;
}

const SkinScene *scene_for_file(const SkinSetup *setup, const char *path) {
    if (setup->scene)
        return setup->scene;
    g_autofree char *stem = g_path_get_basename(path);
    stem[strcspn(stem, ".")] = '\0';
    const SkinScene *named = scene_find(setup->scenes, stem);
    if (named)
        return named;
    for (const SkinScene *const *scene = setup->scenes; *scene; scene++) {
        if ((*scene)->has_lanes)
            return *scene;
    }
    return setup->scenes[0];
}

SkinPurpose skin_read_directives(const char *path, const SkinSetup *setup) {
    g_autoptr(SkinProgram) skin = program_new(setup);
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Loader loader = loader_new(setup, NULL, reported, &skin->pool);
    Compiler compiler;
    compiler_init(&compiler, &loader, skin, path);
    preprocess_skin(&compiler, path, NULL, 0, NULL);
    SkinPurpose purpose = {compiler.scene, skin->info.modes};
    compiler_clear(&compiler);
    loader_clear(&loader);
    return purpose;
}

const Expr *compile_expression(const char *text, ExpressionUse use, const SkinScene *scene,
                               Pool *pool) {
    SkinSetup setup = {.scene = scene};
    SkinProgram skin = {0};
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Loader loader = loader_new(&setup, NULL, reported, pool);
    Compiler compiler;
    compiler_init(&compiler, &loader, &skin, "");

    Where where = {.file = &(SourceFile){"", "", 0}, .line_text = text, .line = 1};
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    lex(&loader, text, strlen(text), where, tokens);
    lex_end(tokens, where);
    Parser parser = parser_new(&loader, tokens);
    const Node *node = parse_expression(&parser);
    Value value = node ? compile_value(&compiler, node) : value_of(NULL, where);
    const Expr *expr = use == EXPRESSION_NUMBER      ? value_to_number(&compiler, value)
                       : use == EXPRESSION_CONDITION ? value_to_condition(&compiler, value)
                                                     : value_to_text(&compiler, value);
    bool is_sound = loader.messages->len == 0 && parser.at->kind == TOKEN_END;

    compiler_clear(&compiler);
    loader_clear(&loader);
    return is_sound ? expr : NULL;
}
