// Notes, the gauge, and the judgement with its combo.
#include "base/keys.h"
#include "skin/lr2/write/write.h"

#include <string.h>

enum { GRADES = 6, FIRST_WITH_COMBO = 3 };

// In the order of a gauge's set of cells.
static const char *const GAUGE_TYPES[] = {"hard_on", "normal_on", "hard_off", "normal_off"};
enum { GAUGE_SET = G_N_ELEMENTS(GAUGE_TYPES) };

// Where the turntable plays itself and has a picture for that.
static const When *has_auto_picture(Importer *importer, const Object *object) {
    Object like = *object;
    like.is_auto = true;
    const GPtrArray *pictures = lr2_objects_like(importer, like);
    const When *when = NEVER;
    for (guint i = 0; i < pictures->len && importer_spend(importer, 1); i++)
        when = when_or(importer->logic, when, ((const Object *)pictures->pdata[i])->latest);
    return when_and(importer->logic, when, lr2_option_test(importer, "auto_scratch"));
}

static Draft begin_note_picture(Importer *importer, const Object *object, const char *type,
                                int *cells) {
    Draft draft = lr2_draft_new(importer, "note", object->latest);
    bool is_lane = object->index >= 0 && object->index < LANE_COUNT;
    if (!is_lane)
        lr2_draft_refuse(&draft, "there is no lane %d", object->index);
    else if (object->latest == NEVER)
        lr2_draft_refuse(&draft, "a later row for its lane takes its place");
    else if (lane_is_scratch((Lane)object->index) && object->is_auto)
        draft.shown = lr2_option_test(importer, "auto_scratch");
    else if (lane_is_scratch((Lane)object->index))
        draft.shown = when_without(importer->logic, ALWAYS, has_auto_picture(importer, object));
    else if (object->is_auto)
        lr2_draft_refuse(&draft, "only a turntable can play itself");
    lr2_draft_put(&draft, draft.what, "index: %d", object->index);
    if (strcmp(type, "note") != 0)
        lr2_draft_put(&draft, draft.what, "type: %s", type);
    *cells = lr2_cells_put(&draft, object->source);
    return draft;
}

void lr2_write_note_picture(Importer *importer, const Object *object, GArray *lines) {
    int cells = 0;
    Draft draft = begin_note_picture(importer, object, object->spec->note_type, &cells);
    int cycle = lr2_row_number(object->source, SRC_CYCLE);
    Timer timer = lr2_timer_of(importer, lr2_row_number(object->source, SRC_TIMER));
    bool cycles = cells > 1 && cycle > 0 && timer.name;
    if (cycles) {
        lr2_draft_put(&draft, draft.what, "cycle: %s", lr2_spell_number(importer, cycle / 1000.0));
        lr2_timer_put(&draft, timer);
    }
    // Rows for every lane that plays itself are the custom, so they get no comment each.
    importer_tally(importer, object->source, lr2_draft_finish(&draft, lines));
    // A body moves only while it is held.
    if (cycles && strcmp(object->spec->note_type, "long_body_on") == 0) {
        Draft still = begin_note_picture(importer, object, "long_body_off", &cells);
        lr2_draft_finish(&still, lines);
    }
}

static bool is_played(const Importer *importer, int lane) {
    for (Mode mode = 0; mode < MODE_COUNT && lane >= 0 && lane < LANE_COUNT; mode++) {
        if (importer->modes >> mode & 1U && mode_has_lane(mode, (Lane)lane))
            return true;
    }
    return false;
}

void lr2_write_lane(Importer *importer, const Object *object, GArray *lines) {
    // Skins park the lanes that they have no use for, and the first lane says how far notes fall.
    if (!is_played(importer, object->index))
        return;
    Motion motion;
    Draft draft = lr2_element_begin(importer, object, "note",
                                    lr2_row_number(object->keys->pdata[0], DST_TIMER), &motion);
    motion.is_lane = true;
    lr2_draft_put(&draft, draft.what, "index: %d, body: between", object->index);
    lr2_element_animate(&draft, object, &motion, 1);
    lr2_element_end(&draft, object, lines);
}

static const char *write_gauge_picture(const Draft *gauge, const Row *source, int type,
                                       GArray *lines) {
    Importer *importer = gauge->importer;
    Draft draft = lr2_draft_new(importer, "groovegauge", gauge->when);
    draft.shown = gauge->shown;
    lr2_draft_put(&draft, draft.what, "type: %s", GAUGE_TYPES[type]);
    int sets = lr2_cells_put(&draft, source) / GAUGE_SET;
    if (sets == 0)
        lr2_draft_refuse(&draft, "a gauge needs %d cells", GAUGE_SET);
    int cycle = lr2_row_number(source, SRC_CYCLE);
    Timer timer = lr2_timer_of(importer, lr2_row_number(source, SRC_TIMER));
    if (sets > 1 && cycle > 0 && timer.name)
        lr2_draft_put(&draft, draft.what, "cell: %d + %d * (floor(%d * %s / %s) %% %d)", type,
                      GAUGE_SET, sets, timer.name, lr2_spell_number(importer, cycle / 1000.0),
                      sets);
    else
        lr2_draft_put(&draft, draft.what, "cell: %d", type);
    return lr2_draft_finish(&draft, lines);
}

void lr2_write_gauge(Importer *importer, const Object *object, GArray *lines) {
    const Row *source = object->source;
    Motion motion;
    Draft draft = lr2_element_begin(importer, object, "groovegauge",
                                    lr2_row_number(object->keys->pdata[0], DST_TIMER), &motion);
    if (object->index != 0)
        lr2_draft_refuse(&draft, "it is another player's");
    lr2_draft_put(&draft, draft.what, "dx: %d, dy: %d", lr2_row_number(source, SRC_OP1),
                  lr2_row_number(source, SRC_OP2));
    lr2_element_animate(&draft, object, &motion, 1);
    for (int type = 0; type < GAUGE_SET && !draft.problem; type++)
        draft.problem = write_gauge_picture(&draft, source, type, lines);
    lr2_element_end(&draft, object, lines);
}

// The combos of a judgement, or the judgements of a combo.
static const GPtrArray *partners_of(Importer *importer, const Object *object) {
    ObjectSpec spec = *object->spec;
    spec.kind = spec.kind == OBJECT_JUDGE ? OBJECT_COMBO : OBJECT_JUDGE;
    return lr2_objects_like(importer, (Object){&spec, .index = object->index});
}

// Where both are placed.
static const When *shared_by(Importer *importer, const Object *object, const Object *partner) {
    bool counts = importer_spend(importer, 1) && partner->keys->len > 0;
    return counts ? when_and(importer->logic, object->when, partner->when) : NEVER;
}

static const char *combo_name(Importer *importer, const Object *object) {
    return importer->has_two_sides ? importer_text(importer, "side_combo[%d]", object->spec->side)
                                   : "combo";
}

static Draft begin_graded(Importer *importer, const Object *object, const char *kind,
                          Motion *motion) {
    int side = object->spec->side;
    Draft draft = lr2_element_begin(importer, object, kind, TIMER_JUDGE + side, motion);
    if (object->index < 0 || object->index >= GRADES) {
        lr2_draft_refuse(&draft, "there is no judgement %d", object->index);
        return draft;
    }
    int grade = GRADES - 1 - object->index;
    if (importer->has_two_sides)
        lr2_draft_put(&draft, draft.conditions, "side_grade[%d] == %d", side, grade);
    else
        lr2_draft_put(&draft, draft.conditions, "%s",
                      lr2_id_find(IDS_OPTION, OPTION_FIRST_GRADE + grade)->one_side);
    return draft;
}

static double half_digit(const Object *combo) {
    return lr2_row_number(combo->keys->pdata[0], DST_W) / 2.0;
}

static bool shifts(const Object *judge) {
    return lr2_row_number(judge->source, SRC_OP1) == 0 && judge->index >= FIRST_WITH_COMBO;
}

static void write_word(Importer *importer, const Object *object, const When *when,
                       const Object *combo, GArray *lines) {
    Motion motion;
    Draft draft = begin_graded(importer, object, combo ? "judge" : "image", &motion);
    draft.when = when;
    if (combo)
        lr2_draft_put(&draft, draft.what, "%s, dx: %s", combo_name(importer, object),
                      lr2_spell_number(importer, -half_digit(combo)));
    lr2_element_animate(&draft, object, &motion, lr2_cells_put(&draft, object->source));
    lr2_element_end(&draft, object, lines);
}

void lr2_write_judge(Importer *importer, const Object *object, GArray *lines) {
    const GPtrArray *combos = partners_of(importer, object);
    const When *rest = object->when;
    for (guint i = 0; i < combos->len && shifts(object); i++) {
        const When *when =
            when_and(importer->logic, rest, shared_by(importer, object, combos->pdata[i]));
        if (when != NEVER)
            write_word(importer, object, when, combos->pdata[i], lines);
        rest = when_without(importer->logic, rest, when);
    }
    if (rest != NEVER)
        write_word(importer, object, rest, NULL, lines);
}

void lr2_write_combo(Importer *importer, const Object *object, GArray *lines) {
    const GPtrArray *judges = partners_of(importer, object);
    const char *combo = combo_name(importer, object);
    bool has_combo = object->index >= FIRST_WITH_COMBO;
    for (guint i = 0; i < judges->len && has_combo; i++) {
        const When *when = shared_by(importer, object, judges->pdata[i]);
        if (when == NEVER)
            continue;
        Motion motion;
        Draft draft = begin_graded(importer, object, "number", &motion);
        draft.when = when;
        motion.keeps_signs = true;
        motion.on = judges->pdata[i];
        const char *digits = shifts(motion.on) ? importer_text(importer, "digits(%s)", combo)
                                               : importer_text(importer, "(digits(%s) - 1)", combo);
        motion.add_x = importer_text(importer, " - %s * %s",
                                     lr2_spell_number(importer, half_digit(object)), digits);
        lr2_draft_put(&draft, draft.what, "%s", combo);
        lr2_element_animate(&draft, object, &motion,
                            lr2_element_put_digits(&draft, object->source));
        lr2_element_end(&draft, object, lines);
    }
    importer_tally(importer, object->source,
                   has_combo ? "no judgement is placed for it to follow"
                             : "only GOOD, GREAT and PGREAT show a combo");
}
