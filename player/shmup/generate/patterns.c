// Gives each voice its patterns and its bullet. The busiest voices choose first.
#include "shmup/generate/stage_draft.h"

static const double LARGEST_SHARE = 0.36, CROWDED_S = 0.4;
// A song draws on only some of the patterns, which is much of what makes it look like itself.
enum { TROUPE_SIZE = 13 };
enum { BOOKED_FIRED, BOOKED_HUNTED, BOOKED_FIRST_PART };

typedef struct {
    StageDraft *draft;
    bool *bookings;
    guint *uses; // volleys, by part
    guint troupe_size;
    double volleys; // in the whole stage
} Chooser;

// What a voice needs for one gesture.
typedef struct {
    const DraftVoice *voice;
    Gesture gesture;
    guint volleys;
    double bullets;       // in each, on average
    double chord_share;   // of them
    double crowded_share; // fired beside a twin's, or soon after the last
    bool is_rare, hunts;
    bool has_streams; // or sweeps, which would take the same bullet
} Need;

static Need need_of(const Chooser *chooser, const DraftVoice *voice, Gesture gesture) {
    const StageDraft *draft = chooser->draft;
    Need need = {.voice = voice, .gesture = gesture, .is_rare = gesture == GESTURE_SHOT};
    guint muzzles = voice_muzzles(draft, voice);
    double last_s = -INFINITY;
    for (guint i = 0; i < voice->accents->len; i++) {
        const Accent *accent = voice_accent(draft, voice, i);
        if (accent->cue.gesture != gesture)
            continue;
        need.volleys += muzzles;
        need.bullets += accent->bullets;
        need.chord_share += accent->cue.chord > 1 ? muzzles : 0;
        bool is_crowded = muzzles > 1 || accent->cue.at.time_s - last_s < CROWDED_S;
        need.crowded_share += is_crowded ? muzzles : 0;
        need.is_rare &= accent->cue.at.time_s - last_s >= SHOWPIECE_GAP_S;
        last_s = accent->cue.at.time_s;
    }
    need.bullets /= MAX(need.volleys, 1);
    need.chord_share /= MAX(need.volleys, 1);
    need.crowded_share /= MAX(need.volleys, 1);
    need.has_streams = voice->parts[GESTURE_SWEEP] || voice->parts[GESTURE_STREAM];
    need.is_rare &= !need.has_streams;
    // The first voice of a passage draws its picture, and the second keeps the ship moving.
    need.hunts = bookings_clash(draft, chooser->bookings, BOOKED_FIRED, voice) >= 0.5 &&
                 bookings_clash(draft, chooser->bookings, BOOKED_HUNTED, voice) < 0.5;
    return need;
}

static double misfit(const Part *part, double wanted) {
    double fired = part->bullets * part_density(part, wanted);
    return fired > wanted ? 2 * (1 - wanted / fired) : 1 - fired / wanted;
}

// The weights say what gives way to what: taste to size, size to variety, and all to the limit.
static double cost_of(const Chooser *chooser, const Need *need, size_t index) {
    const double taste = 0.6, narrow = 0.3, cluttered = 2, wrong_aim = 2.5, wrong_rank = 3,
                 repeated = 4, overused = 100;
    enum { TASTES = 1000, SHOWPIECE_SIZE = 2 };
    const Part *part = &PARTS[index];
    bool is_showpiece = part->traits & PART_SHOWPIECE;
    if (part->gesture != need->gesture || (is_showpiece && !need->is_rare) ||
        (part->traits & PART_OWN_LOOK && need->has_streams))
        return INFINITY;
    double cost = taste * stage_draft_choose(chooser->draft, "part", index, TASTES) / TASTES +
                  misfit(part, need->bullets * (is_showpiece ? SHOWPIECE_SIZE : 1));
    cost += part->traits & PART_SPREADS ? 0 : narrow * need->chord_share;
    cost += part->traits & PART_BULKY ? cluttered * need->crowded_share : 0;
    cost += ((part->traits & PART_HUNTS) != 0) != need->hunts ? wrong_aim : 0;
    cost += is_showpiece != need->is_rare ? wrong_rank : 0;
    cost +=
        bookings_clash(chooser->draft, chooser->bookings, BOOKED_FIRST_PART + index, need->voice);
    if (chooser->uses[index] > 0 && chooser->troupe_size < TROUPE_SIZE)
        cost += repeated + chooser->uses[index] / chooser->volleys;
    if (chooser->uses[index] > 0 &&
        chooser->uses[index] + need->volleys > LARGEST_SHARE * chooser->volleys)
        cost += overused * (1 + chooser->uses[index] / chooser->volleys);
    return cost;
}

static const Part *cast_part(Chooser *chooser, const Need *need) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < PART_COUNT; i++) {
        double cost = cost_of(chooser, need, i);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    chooser->troupe_size += chooser->uses[best] == 0;
    chooser->uses[best] += need->volleys;
    bookings_add(chooser->draft, chooser->bookings, BOOKED_FIRST_PART + best, need->voice);
    return &PARTS[best];
}

// The pattern's own bullet or, in some songs, another of the same build.
static Art choose_bullet(const StageDraft *draft, const Part *part) {
    static const Art POINTED[] = {ART_RICE, ART_NEEDLE, ART_ARROW, ART_DIAMOND};
    static const Art ROUND[] = {ART_PELLET, ART_STAR};
    uint64_t which = (uint64_t)(part - PARTS);
    if (part->traits & PART_OWN_LOOK || stage_draft_choose(draft, "own bullet", which, 2) == 0)
        return part->bullet;
    for (size_t i = 0; i < G_N_ELEMENTS(POINTED); i++)
        if (part->bullet == POINTED[i])
            return SKETCH_CHOOSE(draft, "bullet", which, POINTED);
    return SKETCH_CHOOSE(draft, "bullet", which, ROUND);
}

static void cast_voice(Chooser *chooser, DraftVoice *voice) {
    const StageDraft *draft = chooser->draft;
    guint hunting = 0, all = 0;
    for (int gesture = GESTURE_COUNT - 1; gesture >= 0; gesture--) {
        Need need = need_of(chooser, voice, (Gesture)gesture);
        if (need.volleys == 0)
            continue;
        voice->parts[gesture] = cast_part(chooser, &need);
        voice->bullet = choose_bullet(draft, voice->parts[gesture]);
        hunting += voice->parts[gesture]->traits & PART_HUNTS ? need.volleys : 0;
        all += need.volleys;
    }
    bookings_add(draft, chooser->bookings, BOOKED_FIRED, voice);
    if (2 * hunting >= all)
        bookings_add(draft, chooser->bookings, BOOKED_HUNTED, voice);
}

void stage_draft_choose_patterns(StageDraft *draft) {
    g_autofree bool *bookings = bookings_new(draft, BOOKED_FIRST_PART + PART_COUNT);
    g_autofree guint *uses = g_new0(guint, PART_COUNT);
    Chooser chooser = {.draft = draft, .bookings = bookings, .uses = uses};
    for (guint i = 0; i < draft->voices->len; i++)
        chooser.volleys += stage_draft_voice(draft, i)->accents->len *
                           voice_muzzles(draft, stage_draft_voice(draft, i));
    for (guint i = 0; i < draft->voices->len; i++)
        cast_voice(&chooser, stage_draft_voice(draft, i));
}
