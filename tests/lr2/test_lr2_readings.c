// Random skins, each drawn two ways: imported once, and read afresh for every set of options by the
// plainest reading of LR2's rules.
#include "base/rng.h"
#include "imported.h"
#include "screens/play/play_names.h"
#include "skin/names.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SKINS = 120, ROWS = 50, PICTURES = 6, OPTION_IDS = 1000, SIDES = 2, FRAMES = 3 };

typedef enum { IF, ELSEIF, ELSE, ENDIF, SET, IMAGE, SRC, DST } Verb;
static const Verb VERBS[] = {IF,    IF,    ELSEIF, ELSE, ENDIF, ENDIF, ENDIF, SET,
                             IMAGE, IMAGE, SRC,    SRC,  DST,   DST,   DST,   DST};
static const int OPTIONS[] = {0, 0, 0, 0, 900, 901, 910, 911, 912, 920, 32, 33, 42, 43, 50, 51};

typedef struct {
    Verb verb;
    int options[2], value;
    int time, x, w, easing, loop;
} Step;

typedef struct {
    int slot, count;
    const Step *keys[ROWS];
} Thing;

typedef struct {
    bool on[OPTION_IDS];
    int slots[ROWS], slot_count;
    Thing things[ROWS];
    int thing_count;
} Reading;

static int below(Rng *rng, size_t bound) {
    return (int)rng_below(rng, (uint32_t)bound);
}

static Step random_step(Rng *rng, int row) {
    Step step = {.verb = row < 2 ? IMAGE : VERBS[below(rng, G_N_ELEMENTS(VERBS))]};
    for (int i = 0; i < 2; i++) {
        step.options[i] = OPTIONS[below(rng, G_N_ELEMENTS(OPTIONS))];
        step.options[i] *= below(rng, 8) == 0 ? -1 : 1;
    }
    step.value = below(rng, step.verb == SRC ? 4 : PICTURES);
    step.time = 20 * row;
    step.x = 10 * below(rng, 4);
    step.w = 10 * below(rng, 4) - 15;
    step.easing = below(rng, 4);
    step.loop = 20 * below(rng, ROWS) - 200;
    return step;
}

static void write_step(const Step *step, GString *text) {
    static const char *const NAMES[] = {"#IF", "#ELSEIF", "#ELSE", "#ENDIF"};
    if (step->verb <= ENDIF)
        g_string_append_printf(text, "%s,%d,%d\n", NAMES[step->verb], step->options[0],
                               step->options[1]);
    if (step->verb == SET)
        g_string_append_printf(text, "#SETOPTION,920,%d\n", step->value % 2);
    if (step->verb == IMAGE)
        g_string_append_printf(text, "#IMAGE,%d.%s\n", step->value, step->value ? "png" : "dummy");
    if (step->verb == SRC)
        g_string_append_printf(text, "#SRC_IMAGE,0,%d,0,0,-1,-1\n", step->value);
    if (step->verb == DST)
        g_string_append_printf(text, "#DST_IMAGE,0,%d,%d,0,%d,1,%d,,,,,,,,,%d,0,%d,%d\n",
                               step->time, step->x, step->w, step->easing, step->loop,
                               step->options[0], step->options[1]);
}

static void read_steps(Reading *reading, const Step *steps) {
    struct {
        bool holds, decided;
    } levels[ROWS + 1] = {{true, true}}, *level = levels;
    for (const Step *step = steps; step < steps + ROWS; step++) {
        if (step->verb == IF)
            (++level)->decided = false;
        if (step->verb == ENDIF && level > levels)
            level--;
        if (step->verb <= ELSE && level > levels) {
            level->holds = !level->decided;
            for (int i = 0; i < 2 && step->verb != ELSE; i++)
                level->holds &= step->options[i] >= 0 && reading->on[step->options[i]];
            level->decided |= level->holds;
        }
        if (level->holds && step->verb == SET)
            reading->on[920] = step->value % 2;
        if (level->holds && step->verb == IMAGE)
            reading->slots[reading->slot_count++] = step->value;
        if (level->holds && step->verb == SRC)
            reading->things[reading->thing_count++].slot = step->value;
        if (level->holds && step->verb == DST && reading->thing_count > 0) {
            Thing *thing = &reading->things[reading->thing_count - 1];
            thing->keys[thing->count++] = step;
        }
    }
}

static void describe(GString *text, double picture, double x, double w) {
    g_string_append_printf(text, "%g %.3f %.3f; ", picture,
                           round(1e3 * MIN(x, x + w) + 1e-4) / 1e3 + 0.0, fabs(w) + 1e-7);
}

static void show_thing(const Reading *reading, const Thing *thing, double time, GString *text) {
    if (thing->count == 0 || reading->slots[thing->slot] == 0)
        return;
    const Step *first = thing->keys[0];
    int end = thing->keys[thing->count - 1]->time;
    for (int i = 0; i < 2; i++) {
        if (reading->on[abs(first->options[i])] == (first->options[i] < 0))
            return;
    }
    if (time < first->time || (first->loop < 0 && time > end))
        return;
    if (first->loop > end)
        time = 0;
    else if (first->loop >= 0 && first->loop < end && time > end)
        time = first->loop + fmod(time - first->loop, end - first->loop);
    int key = 0;
    while (key + 1 < thing->count && thing->keys[key + 1]->time <= time)
        key++;
    const Step *from = thing->keys[key];
    const Step *to = thing->keys[MIN(key + 1, thing->count - 1)];
    double t = from == to ? 0 : MAX(time - from->time, 0) / (to->time - from->time);
    double share = (double[]){t, t * t * t, 1 - pow(1 - t, 3), 0}[from->easing];
    describe(text, reading->slots[thing->slot], from->x + (to->x - from->x) * share,
             from->w + (to->w - from->w) * share);
}

static void show_view(void *text, const SkinElementView *view) {
    describe(text, view->cell[2], view->x, view->w);
}

static const char *chosen(void *labels, const char *title) {
    return ((const char **)labels)[strcmp(title, "Frame") == 0];
}

static SkinValue *value_of(SkinValue *values, SkinNameKind kind, const char *name) {
    return &values[names_find(scene_names(&play_names), kind, name, NO_INDEX)];
}

// Returns how many frames had something in them.
static int compare(Skin *skin, const Step *steps, int side, int frame, const char *source) {
    int seen = 0;
    for (int bits = 0; bits < 4; bits++) {
        g_autofree Reading *reading = g_new0(Reading, 1);
        reading->on[0] = reading->on[50] = reading->on[900 + side] = reading->on[910 + frame] =
            true;
        reading->on[32 + bits % 2] = reading->on[42 + bits / 2] = true;
        read_steps(reading, steps);
        g_autofree SkinValue *values = g_new0(SkinValue, play_names.name_count);
        value_of(values, SKIN_FLAG, "auto")->on = bits % 2;
        value_of(values, SKIN_FLAG, "gauge_survival")->on = bits / 2;
        for (int tick = 0; tick < 8; tick++) {
            double time = 0.37 + 233 * tick;
            g_autoptr(GString) wanted = g_string_new(NULL);
            g_autoptr(GString) found = g_string_new(NULL);
            for (int i = 0; i < reading->thing_count; i++)
                show_thing(reading, &reading->things[i], time, wanted);
            values[SKIN_SCENE_TIMER] = skin_timer(time / 1000);
            skin_inspect(skin, &(SkinState){.values = values}, show_view, found);
            if (!g_string_equal(wanted, found))
                g_error("%d %d %d at %g:\n%s\n%s\n%s", side, frame, bits, time, wanted->str,
                        found->str, source);
            seen += wanted->len > 0;
        }
    }
    return seen;
}

static int check_seed(uint64_t seed) {
    Rng rng = rng_new(seed);
    Step steps[ROWS];
    g_autoptr(GString) text =
        g_string_new("#INFORMATION,0\n#CUSTOMOPTION,Side,900,a,b\n#CUSTOMOPTION,Frame,910,a,b,c\n");
    for (int row = 0; row < ROWS; row++) {
        steps[row] = random_step(&rng, row);
        write_step(&steps[row], text);
    }
    g_autofree char *path = support_write("random.lr2skin", text->str);
    g_autoptr(Lr2Import) import = lr2_import(path, (Lr2Canvas){0}, NULL);
    size_t size = 0;
    const char *source = g_bytes_get_data(lr2_import_file(import, LR2_IMPORT_SKIN), &size);
    g_string_append_len(text, source, (gssize)size);

    int seen = 0;
    for (int choice = 0; choice < SIDES * FRAMES; choice++) {
        static const char *const LABELS[] = {"a", "b", "c"};
        SkinSetup setup = imported_setup();
        setup.data = (const char *[]){LABELS[choice % SIDES], LABELS[choice / SIDES]};
        setup.chosen = chosen;
        g_autoptr(Diagnostics) diagnostics = diagnostics_new();
        g_autoptr(Skin) skin = skin_load_bytes(path, source, size, &setup, diagnostics);
        if (diagnostics_count(diagnostics) > 0)
            g_error("%s%s", diagnostics_format(diagnostics), text->str);
        seen += compare(skin, steps, choice % SIDES, choice / SIDES, text->str);
    }
    return seen;
}

static void test_every_reading_agrees(void) {
    for (int picture = 1; picture < PICTURES; picture++) {
        g_autofree char *name = g_strdup_printf("%d.png", picture);
        g_free(support_write(name, name));
    }
    int seen = 0;
    for (uint64_t seed = 0; seed < SKINS; seed++)
        seen += check_seed(seed);
    g_assert_cmpint(seen / SKINS, >, 20);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/lr2/every-reading-agrees", test_every_reading_agrees);
    return g_test_run();
}
