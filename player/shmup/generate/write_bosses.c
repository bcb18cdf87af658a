// Puts a boss together from the kit: a hull, parts that can be shot off, and attacks of its own.
#include "shmup/generate/writer.h"

static const char *boss_name(ActKind kind) {
    return kind == ACT_BOSS ? "boss" : "herald";
}

static Act *end_of_boss(Act *first) {
    Act *end = first + 1;
    while (end->passage && end->kind == first->kind)
        end++;
    return end;
}

static void write_phase(Writer *writer, Act *act) {
    static const char *const PATHS[] = {"hover", "drift", "prowl", "eight", "step"};
    static const char *const EPITHETS[] = {"Silent", "Falling", "Hollow",  "Burning",
                                           "Waking", "Broken",  "Endless", "Thousandfold"};
    const double life_share = 0.9;
    const Cast *cast = &writer->draft->cast;
    const char *noun = "Vigil";
    for (size_t i = 0; i < act->gun_count; i++)
        noun = act->guns[i].duty == DUTY_SIGNATURE ? act->guns[i].attack->name : noun;
    size_t number = writer_act_number(writer, act);
    const char *adjective =
        number % 2
            ? cast->hues[number / 2 % 2]->adjective
            : EPITHETS[(cast_choose(cast, "epithet", 0, G_N_ELEMENTS(EPITHETS)) + number / 2) %
                       G_N_ELEMENTS(EPITHETS)];
    PUT(writer, "    Phase \"%s %s\" { from = %.13g", adjective, noun, act_span(act).from);
    writer_health(writer, "health", act->passage->seconds * life_share);
    PUT(writer, "  path = %s\n",
        PATHS[(cast_choose(cast, "boss path", 0, G_N_ELEMENTS(PATHS)) + number) %
              G_N_ELEMENTS(PATHS)]);
    write_guns(writer, act, POST_ANCHOR, (Mounting){.span = act_span(act), .depth = 6});
    PUT(writer, "    }\n");
}

void write_boss(Writer *writer, Act *first) {
    enum { BOSS_Y = 104, HERALD_Y = 92 };
    Act *end = end_of_boss(first);
    writer_open_wave(writer, "Boss", (Span){act_span(first).from, act_span(end - 1).to});
    PUT(writer, "  entity = %s  at = (%d, %d)  color = $figure\n", boss_name(first->kind),
        FIELD_WIDTH / 2, first->kind == ACT_BOSS ? BOSS_Y : HERALD_Y);
    for (Act *act = first; act < end; act++)
        write_phase(writer, act);
    PUT(writer, "  }\n");
}

static void write_boss_look(Writer *writer, const char *name, const BossDesign *design) {
    enum { FIN_X = 50, TAIL_Y = -46 };
    const BossFrame *frame = design->frame;
    PUT(writer, "Renderable %s {\n", name);
    if (design->crest_family)
        PUT(writer, "  Node { art = %s_crest  spin = %d  pulse = 0.04 }\n", design->crest_family,
            design->crest_spin);
    for (int side = -1; frame->fin_angle != 0 && side <= 1; side += 2)
        PUT(writer,
            "  Node { art = %s_wing  position = (%d, %d)  orientation = %d  scale = 0.85%s }\n",
            design->family, side * FIN_X, frame->fin_y, -side * frame->fin_angle,
            side > 0 ? "  flip = true" : "");
    if (frame->has_tail)
        PUT(writer, "  Node { art = %s_body  position = (0, %d)  orientation = 180 }\n",
            design->wing_family, TAIL_Y);
    PUT(writer, "  Node { art = %s_%s  Animation windup { scale = 1.04 } }\n}\n", design->family,
        design->crest_family ? "hull" : "body");
}

// A part keeps its guns of every phase, and loses them all when it is shot off.
static void write_boss_part(Writer *writer, Act *first, const BossDesign *design, Post post,
                            bool is_right) {
    const double wing_life_share = 0.16, pod_life_share = 0.09;
    Act *end = end_of_boss(first);
    bool is_wing = post == POST_WINGS, turns = !is_wing && design->has_guns;
    g_autofree char *name = g_strdup_printf("%s_%s_%s", boss_name(first->kind),
                                            is_right ? "right" : "left", is_wing ? "wing" : "pod");
    double seconds = 0;
    for (const Act *act = first; act < end; act++)
        seconds += act->passage->seconds;
    PUT(writer, "Renderable %s { Node { art = %s_%s%s%s } }\n", name,
        is_wing ? design->wing_family : design->family,
        is_wing ? "wing  pulse = 0.04"
        : turns ? "gun  role = barrel"
                : "pod  pulse = 0.08",
        is_wing && !design->crest_family ? "  scale = 0.8" : "",
        is_wing && is_right ? "  flip = true" : "");
    PUT(writer, "Entity %s extends boss_%s { renderable = %s", name, is_wing ? "wing" : "pod",
        name);
    writer_health(writer, "maxHealth", seconds * (is_wing ? wing_life_share : pod_life_share));
    PUT(writer, "\n");
    for (Act *act = first; act < end; act++)
        write_guns(
            writer, act, post,
            (Mounting){
                .span = act_span(act), .says_span = true, .is_flipped = is_right, .depth = 2});
    PUT(writer, "}\n");
}

void write_boss_entity(Writer *writer, Act *first) {
    const Cast *cast = &writer->draft->cast;
    const BossDesign *design = first->kind == ACT_BOSS ? &cast->boss : &cast->herald;
    const BossFrame *frame = design->frame;
    const char *name = boss_name(first->kind);
    bool has_pods = frame->pod_x != 0;
    PUT(writer, "\nEntity %s extends %s { entityName = \"%s\"  renderable = %s\n", name,
        has_pods ? "boss_hull" : "boss_body", design->name, name);
    PUT(writer, "  numTurrets = %d  turretPos = ((%d, %d), (%d, %d)", has_pods ? 4 : 2,
        -frame->wing_x, frame->wing_y, frame->wing_x, frame->wing_y);
    if (has_pods)
        PUT(writer, ", (%d, %d), (%d, %d)", -frame->pod_x, frame->pod_y, frame->pod_x,
            frame->pod_y);
    PUT(writer, ")\n  allowedTurrets = (%s_left_wing, %s_right_wing%s)\n}\n", name, name,
        has_pods ? ", boss_left_pod, boss_right_pod" : "");
    write_boss_look(writer, name, design);
    for (int part = 0; part < (has_pods ? 4 : 2); part++)
        write_boss_part(writer, first, design, part < 2 ? POST_WINGS : POST_CREW, part % 2 == 1);
}

static void write_signature(Writer *writer, const Attack *attack) {
    const Cast *cast = &writer->draft->cast;
    PUT(writer, "\nPattern ");
    write_pattern_name(writer, attack);
    PUT(writer, " {\n  ");
    for (const char *letter = attack->shots; *letter; letter++) {
        if (*letter == '$' && g_ascii_isdigit(letter[1])) {
            char *end = NULL;
            PUT(writer, "%d", (int)g_ascii_strtoll(letter + 1, &end, 10) * cast->symmetry);
            letter = end - 1;
        } else if (*letter == '$' && g_ascii_isupper(letter[1])) {
            letter++;
            PUT(writer, "%s",
                *letter == 'C'
                    ? (cast->curls_left ? "-" : "")
                    : ART_NAMES[cast->bullets[*letter == 'A' ? TINT_FIGURE : TINT_LEAD]]);
        } else {
            PUT(writer, *letter == '\n' ? "%c  " : "%c", *letter);
        }
    }
    PUT(writer, "\n}\n");
}

void write_signatures(Writer *writer) {
    const StageDraft *draft = writer->draft;
    bool is_fired[MOST_ATTACKS] = {false};
    for (const Act *act = draft->acts; act < draft->acts + draft->act_count; act++)
        for (size_t i = 0; i < act->gun_count; i++)
            is_fired[act->guns[i].attack - ATTACKS] = true;
    for (size_t i = 0; i < ATTACK_COUNT; i++)
        if (is_fired[i] && ATTACKS[i].shots)
            write_signature(writer, &ATTACKS[i]);
}
