// From BulletML's elements to instructions. Only what the `top` actions can reach is compiled, so a
// broken element that nothing uses does no harm, as in libbulletml.
#include "base/limits.h"
#include "base/text.h"
#include "shmup/bulletml/program.h"

enum { MAX_HINTS = 10 };

typedef enum {
    ROUTINE_CALLED, // an <action>, <fire> or <bullet> that something refers to
    ROUTINE_TOP,    // an <action> as a script of the emitter
    ROUTINE_BULLET, // a <bullet>'s actions as its script
} RoutineKind;

typedef struct {
    const XmlNode *node;
    RoutineKind kind;
} Routine;

typedef struct {
    GArray *code, *terms;
    GArray *routines;                        // Routine: all that are wanted, compiled or not
    GHashTable *numbers[ROUTINE_BULLET + 1]; // for each kind, XmlNode -> routine + 1
    GHashTable *labels;                      // "action name" -> XmlNode
    GHashTable *undirected; // each <bullet> seen so far under a <fire> that has no direction
    bool horizontal, aims;
    int hints;
} Compiler;

static void compile_command(Compiler *compiler, const XmlNode *node);

static int32_t routine_for(Compiler *compiler, const XmlNode *node, RoutineKind kind) {
    int number = GPOINTER_TO_INT(g_hash_table_lookup(compiler->numbers[kind], node));
    if (number > 0)
        return number - 1;
    Routine routine = {node, kind};
    g_array_append_val(compiler->routines, routine);
    g_hash_table_insert(compiler->numbers[kind], (void *)node,
                        GINT_TO_POINTER(compiler->routines->len));
    return (int32_t)compiler->routines->len - 1;
}

static void emit(Compiler *compiler, const XmlNode *node, Instruction instruction) {
    instruction.line = node->line;
    instruction.column = node->column;
    g_array_append_val(compiler->code, instruction);
}

static Basis basis_of(const XmlNode *node) {
    static const char *const NAMES[] = {"aim", "absolute", "relative", "sequence", NULL};
    return xml_choice(node, "type", xml_is(node, "direction") ? BASIS_AIM : BASIS_ABSOLUTE, NAMES);
}

// An instruction whose number is the text of the child `name`. False if there is no such child.
static bool emit_child(Compiler *compiler, const XmlNode *parent, const char *name, Opcode opcode) {
    const XmlNode *node = xml_child(parent, name);
    if (node == NULL)
        return false;
    Instruction instruction = {.opcode = opcode, .basis = basis_of(node)};
    instruction.formula = formula_compile(node, compiler->terms);
    // The first shot of a sequence is aimed.
    compiler->aims |= (instruction.basis == BASIS_AIM && xml_is(node, "direction")) ||
                      (instruction.basis == BASIS_SEQUENCE && opcode == OP_SHOT_DIRECTION);
    emit(compiler, node, instruction);
    return true;
}

static void emit_needed(Compiler *compiler, const XmlNode *parent, const char *name,
                        Opcode opcode) {
    if (!emit_child(compiler, parent, name, opcode))
        xml_error(parent, "<%s> needs a <%s>", parent->name, name);
}

// References

static char *label_key(const char *element, const char *label) {
    g_autofree char *kind = g_ascii_strdown(element, -1);
    return g_strconcat(kind, " ", label, NULL);
}

static void collect_labels(Compiler *compiler, const XmlNode *parent) {
    for (const XmlNode *node = parent->first_child; node != NULL; node = node->next) {
        const char *label = xml_text(node, "label", NULL);
        bool defines = xml_is(node, "action") || xml_is(node, "fire") || xml_is(node, "bullet");
        if (defines && label != NULL)
            g_hash_table_insert(compiler->labels, label_key(node->name, label), (void *)node);
        collect_labels(compiler, node);
    }
}

static void report_unknown_label(Compiler *compiler, const XmlNode *reference, const char *kind) {
    Nearest nearest = {.wanted = xml_text(reference, "label", "")};
    GHashTableIter labels;
    g_hash_table_iter_init(&labels, compiler->labels);
    bool hinted = compiler->hints++ < MAX_HINTS; // each hint reads every label
    for (void *node = NULL; hinted && g_hash_table_iter_next(&labels, NULL, &node);) {
        if (xml_is(node, kind))
            nearest_offer(&nearest, xml_text(node, "label", ""));
    }
    g_autofree char *hint = nearest_hint(&nearest);
    xml_error(reference, "no <%s> has the label '%.60s'%s", kind, nearest.wanted, hint);
}

// Returns what it refers to, or NULL.
static const XmlNode *compile_reference(Compiler *compiler, const XmlNode *reference,
                                        const char *kind) {
    g_autofree char *key = label_key(kind, xml_text(reference, "label", ""));
    const XmlNode *callee = g_hash_table_lookup(compiler->labels, key);
    if (callee == NULL) {
        report_unknown_label(compiler, reference, kind);
        return NULL;
    }
    const XmlNode *node = xml_child(reference, "param");
    for (int i = 0; node != NULL && i < FORMULA_PARAMETERS; i++, node = xml_next(node, "param")) {
        Formula formula = formula_compile(node, compiler->terms);
        emit(compiler, node, (Instruction){.opcode = OP_ARGUMENT, .formula = formula, .target = i});
    }
    int32_t routine = routine_for(compiler, callee, ROUTINE_CALLED);
    emit(compiler, reference, (Instruction){.opcode = OP_CALL, .target = routine});
    return callee;
}

static void compile_action_reference(Compiler *compiler, const XmlNode *node) {
    compile_reference(compiler, node, "action");
}

static void compile_fire_reference(Compiler *compiler, const XmlNode *node) {
    compile_reference(compiler, node, "fire");
}

// Commands

// Warns of children that mean nothing where they are: most often a misspelt name.
static void check_children(const XmlNode *parent, const char *const *known, size_t count) {
    for (const XmlNode *node = parent->first_child; node != NULL; node = node->next) {
        if (text_index(node->name, known, count) >= 0)
            continue;
        Nearest nearest = {.wanted = node->name};
        for (size_t i = 0; i < count; i++)
            nearest_offer(&nearest, known[i]);
        g_autofree char *hint = nearest_hint(&nearest);
        xml_warn(node, "<%.40s> means nothing in <%s>, and is skipped%s", node->name, parent->name,
                 hint);
    }
}

static void compile_bullet(Compiler *compiler, const XmlNode *node) {
    static const char *const PARTS[] = {"speed", "direction", "action", "actionRef"};
    check_children(node, PARTS, G_N_ELEMENTS(PARTS));
    emit_child(compiler, node, "speed", OP_SHOT_SPEED);
    emit_child(compiler, node, "direction", OP_SHOT_DIRECTION);
    bool has_script = xml_child(node, "action") != NULL || xml_child(node, "actionRef") != NULL;
    int32_t routine = has_script ? routine_for(compiler, node, ROUTINE_BULLET) : NO_ROUTINE;
    emit(compiler, node, (Instruction){.opcode = OP_FIRE, .target = routine});
}

static void compile_fire(Compiler *compiler, const XmlNode *node) {
    static const char *const PARTS[] = {"speed", "direction", "bullet", "bulletRef"};
    check_children(node, PARTS, G_N_ELEMENTS(PARTS));
    emit_child(compiler, node, "speed", OP_SHOT_SPEED);
    bool directed = emit_child(compiler, node, "direction", OP_SHOT_DIRECTION);
    const XmlNode *bullet = xml_child(node, "bullet");
    const XmlNode *reference = xml_child(node, "bulletRef");
    if (bullet != NULL)
        compile_bullet(compiler, bullet);
    else if (reference != NULL)
        bullet = compile_reference(compiler, reference, "bullet");
    else
        xml_error(node, "<fire> needs a <bullet> or a <bulletRef>");
    if (!directed && g_hash_table_add(compiler->undirected, (void *)bullet))
        compiler->aims |= xml_child(bullet, "direction") == NULL;
}

static void compile_action(Compiler *compiler, const XmlNode *parent) {
    for (const XmlNode *node = parent->first_child; node != NULL; node = node->next) {
        if (!xml_is(parent, "repeat") || !xml_is(node, "times"))
            compile_command(compiler, node);
    }
}

static void compile_repeat(Compiler *compiler, const XmlNode *node) {
    emit_needed(compiler, node, "times", OP_REPEAT);
    int32_t start = (int32_t)compiler->code->len;
    compile_action(compiler, node);
    emit(compiler, node, (Instruction){.opcode = OP_LOOP, .target = start});
}

static void compile_wait(Compiler *compiler, const XmlNode *node) {
    Formula formula = formula_compile(node, compiler->terms);
    emit(compiler, node, (Instruction){.opcode = OP_WAIT, .formula = formula});
}

static void compile_vanish(Compiler *compiler, const XmlNode *node) {
    emit(compiler, node, (Instruction){.opcode = OP_VANISH});
}

static void compile_change_direction(Compiler *compiler, const XmlNode *node) {
    emit_needed(compiler, node, "term", OP_TERM);
    emit_needed(compiler, node, "direction", OP_CHANGE_DIRECTION);
}

static void compile_change_speed(Compiler *compiler, const XmlNode *node) {
    emit_needed(compiler, node, "term", OP_TERM);
    emit_needed(compiler, node, "speed", OP_CHANGE_SPEED);
}

static void compile_accel(Compiler *compiler, const XmlNode *node) {
    emit_needed(compiler, node, "term", OP_TERM);
    emit_child(compiler, node, compiler->horizontal ? "vertical" : "horizontal", OP_ACCEL_X);
    emit_child(compiler, node, compiler->horizontal ? "horizontal" : "vertical", OP_ACCEL_Y);
}

static void compile_command(Compiler *compiler, const XmlNode *node) {
    static const struct {
        const char *element;
        void (*compile)(Compiler *, const XmlNode *);
    } COMMANDS[] = {
        {"action", compile_action},
        {"actionRef", compile_action_reference},
        {"fire", compile_fire},
        {"fireRef", compile_fire_reference},
        {"repeat", compile_repeat},
        {"wait", compile_wait},
        {"vanish", compile_vanish},
        {"changeDirection", compile_change_direction},
        {"changeSpeed", compile_change_speed},
        {"accel", compile_accel},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (xml_is(node, COMMANDS[i].element)) {
            COMMANDS[i].compile(compiler, node);
            return;
        }
    }
    Nearest nearest = {.wanted = node->name};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        nearest_offer(&nearest, COMMANDS[i].element);
    g_autofree char *hint = nearest_hint(&nearest);
    xml_error(node, "<%.40s> is not something that an action can do%s", node->name, hint);
}

// Routines

// Its inline actions come first, then those that it refers to.
static void compile_bullet_script(Compiler *compiler, const XmlNode *bullet) {
    static const char *const KINDS[] = {"action", "actionRef"};
    bool first = true;
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        for (const XmlNode *node = xml_child(bullet, KINDS[i]); node != NULL;
             node = xml_next(node, KINDS[i])) {
            if (!first)
                emit(compiler, node, (Instruction){.opcode = OP_YIELD});
            compile_command(compiler, node);
            first = false;
        }
    }
}

static void compile_routine(Compiler *compiler, Routine routine) {
    if (routine.kind == ROUTINE_BULLET)
        compile_bullet_script(compiler, routine.node);
    else if (xml_is(routine.node, "bullet"))
        compile_bullet(compiler, routine.node);
    else
        compile_command(compiler, routine.node);
    Opcode last = routine.kind == ROUTINE_CALLED ? OP_RETURN : OP_END;
    emit(compiler, routine.node, (Instruction){.opcode = last});
}

static size_t find_top_actions(Compiler *compiler, const XmlNode *root) {
    for (const XmlNode *node = xml_child(root, "action"); node; node = xml_next(node, "action")) {
        if (g_ascii_strncasecmp(xml_text(node, "label", ""), "top", 3) == 0)
            routine_for(compiler, node, ROUTINE_TOP);
    }
    if (compiler->routines->len == 0)
        xml_error(root, "nothing would run: no <action> has a label that starts with 'top'");
    if (compiler->routines->len > LIMIT_BULLETML_TOP_ACTIONS)
        xml_error(root, "more than the limit of %d top actions", LIMIT_BULLETML_TOP_ACTIONS);
    return compiler->routines->len;
}

static BulletmlProgram *compile(const XmlNode *root) {
    static const char *const TYPES[] = {"none", "vertical", "horizontal", NULL};
    g_autoptr(GArray) routines = g_array_new(false, false, sizeof(Routine));
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) called = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) scripts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) undirected = g_hash_table_new(NULL, NULL);
    Compiler compiler = {
        .code = g_array_new(false, false, sizeof(Instruction)),
        .terms = g_array_sized_new(false, false, sizeof(Term), 1),
        .routines = routines,
        .numbers = {called, scripts, scripts},
        .labels = labels,
        .undirected = undirected,
        .horizontal = g_str_equal(TYPES[xml_choice(root, "type", 0, TYPES)], "horizontal"),
    };
    collect_labels(&compiler, root);
    BulletmlProgram *program = g_new0(BulletmlProgram, 1);
    program->top_count = find_top_actions(&compiler, root);

    GArray *starts = g_array_new(false, false, sizeof(uint32_t));
    for (guint i = 0; i < routines->len; i++) { // compiling one may add others
        if (compiler.code->len + compiler.terms->len > LIMIT_TEXT_BYTES) {
            xml_error(root, "the pattern is past the limit of %zu parts", LIMIT_TEXT_BYTES);
            break;
        }
        g_array_append_val(starts, compiler.code->len);
        compile_routine(&compiler, g_array_index(routines, Routine, i));
    }
    program->path = g_strdup(xml_path(root->document));
    program->code = (void *)g_array_free(compiler.code, false);
    program->terms = (void *)g_array_free(compiler.terms, false);
    program->routines = (void *)g_array_free(starts, false);
    program->horizontal = compiler.horizontal;
    program->aims = compiler.aims;
    return program;
}

static BulletmlProgram *compile_document(const XmlDocument *document) {
    if (document == NULL)
        return NULL;
    const XmlNode *root = xml_root(document);
    if (!xml_is(root, "bulletml")) {
        xml_error(root, "this is not BulletML: its root is <%.40s>, not <bulletml>", root->name);
        return NULL;
    }
    g_autoptr(BulletmlProgram) program = compile(root);
    return xml_failed(document) ? NULL : g_steal_pointer(&program);
}

BulletmlProgram *bulletml_load(const char *path, Diagnostics *diagnostics) {
    g_autoptr(XmlDocument) document = xml_load(path, LIMIT_TEXT_BYTES, diagnostics);
    return compile_document(document);
}

BulletmlProgram *bulletml_parse(const char *path, const char *text, Diagnostics *diagnostics) {
    g_autoptr(XmlDocument) document = xml_parse(path, text, diagnostics);
    return compile_document(document);
}

void bulletml_program_free(BulletmlProgram *program) {
    if (program == NULL)
        return;
    g_free(program->path);
    g_free(program->code);
    g_free(program->terms);
    g_free(program->routines);
    g_free(program);
}

bool bulletml_program_aims(const BulletmlProgram *program) {
    return program->aims;
}
