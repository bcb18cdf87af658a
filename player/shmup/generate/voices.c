// Chooses the cue that fires each pulse, so that few voices carry each passage and none carries
// the song.
//
// Cues start in one group for each instrument. Groups take turns to claim every free pulse in
// which they sound; the turns are the same for the whole song, so a phrase fires alike whenever it
// comes. A group that claims too much is halved between its sounds. Only where that cannot help,
// as in a chart with a single sound, is a sound parted: by lane, then by its place in the bar.
#include "shmup/generate/stage_draft.h"

static const double USUAL_SHARE = 0.21, LARGEST_SHARE = 0.3, LARGEST_SHARE_OF_A_SOUND = 0.37;
static const double SMALLEST_TURN = 0.02;
enum { FEWEST_VOICES = 8, USUAL_VOICES = 11, MOST_SPLITS = 48 };
enum { MOST_GROUPS = MOST_INSTRUMENTS + MOST_SPLITS, NONE = G_MAXINT };

typedef enum { BY_SOUND, BY_LANE, BY_BEAT, BY_BAR, TRAIT_COUNT } Trait;

typedef struct {
    GArray *pulses; // guints: those in which it sounds
    guint free;     // how many of them are unclaimed
    guint claimed;  // with those of the groups that joined it
    guint host;     // the group whose voice it takes: itself, unless it is too small
    bool is_showy;
} Group;

typedef struct {
    StageDraft *draft;
    Group groups[MOST_GROUPS];
    guint group_count;
    guint *group_of; // by cue
    guint *chosen;   // by pulse: a cue, or NONE
} Election;

static const Cue *cue_at(const Election *election, guint index) {
    return &g_array_index(election->draft->cues, Cue, index);
}

static const Pulse *pulse_at(const Election *election, guint index) {
    return &g_array_index(election->draft->pulses, Pulse, index);
}

static void open_pulses(Election *election) {
    for (guint i = 0; i < election->group_count; i++)
        election->groups[i] = (Group){g_array_set_size(election->groups[i].pulses, 0), .host = i};
    for (guint pulse = 0; pulse < election->draft->pulses->len; pulse++) {
        election->chosen[pulse] = NONE;
        for (guint i = pulse_at(election, pulse)->first; i < pulse_at(election, pulse)->end; i++) {
            Group *group = &election->groups[election->group_of[i]];
            group->is_showy =
                stage_draft_sound(election->draft, cue_at(election, i)->sound).is_showy;
            if (group->free == 0 || g_array_index(group->pulses, guint, group->free - 1) != pulse)
                group->free = g_array_append_val(group->pulses, pulse)->len;
        }
    }
}

// Showy groups go first, then the largest. One that would take too much waits for others.
static Group *next_turn(Election *election) {
    double pulses = election->draft->pulses->len;
    Group *largest = NULL, *modest = NULL;
    for (Group *group = election->groups; group < election->groups + election->group_count;
         group++) {
        if (group->free == 0)
            continue;
        if (group->is_showy)
            return group;
        if (!largest || group->free > largest->free)
            largest = group;
        if (group->free <= USUAL_SHARE * pulses && (!modest || group->free > modest->free))
            modest = group;
    }
    return modest && modest->free >= SMALLEST_TURN * pulses ? modest : largest;
}

// `counted` has the last pulse that each group lost, plus one.
static void claim(Election *election, Group *winner, guint pulse, guint *counted) {
    for (guint i = pulse_at(election, pulse)->first; i < pulse_at(election, pulse)->end; i++) {
        guint index = election->group_of[i];
        if (counted[index] == pulse + 1)
            continue;
        counted[index] = pulse + 1;
        election->groups[index].free--;
        if (&election->groups[index] == winner)
            election->chosen[pulse] = i;
    }
    winner->claimed++;
}

static Group *winner_of(Election *election, guint pulse) {
    return &election->groups[election->group_of[election->chosen[pulse]]];
}

// An enemy of its own for a shot or two is clutter, so such a group joins the one before it.
static void join_small_groups(Election *election) {
    enum { FEWEST_ACCENTS = 5, FEWEST_SHOWS = 3, PULSES_PER_ACCENT = 40 };
    guint count = election->draft->pulses->len;
    guint fewest = MIN(FEWEST_ACCENTS, count / PULSES_PER_ACCENT);
    Group *host = NULL;
    for (guint pulse = 0; pulse < count; pulse++) {
        Group *group = winner_of(election, pulse);
        if (group->is_showy && group->claimed >= FEWEST_SHOWS)
            continue;
        if (group->claimed >= MAX(fewest, 1) || !host) {
            host = group;
        } else if (group->claimed > 0) {
            group->host = host->host;
            host->claimed += group->claimed;
            group->claimed = 0;
        }
    }
}

static void hold_election(Election *election) {
    guint counted[MOST_GROUPS] = {0};
    open_pulses(election);
    for (Group *group = NULL; (group = next_turn(election)) != NULL;)
        for (guint i = 0; i < group->pulses->len; i++)
            if (election->chosen[g_array_index(group->pulses, guint, i)] == NONE)
                claim(election, group, g_array_index(group->pulses, guint, i), counted);
    join_small_groups(election);
}

static int trait_of(const Election *election, guint index, Trait trait) {
    enum { BEATS_PER_BAR = 4, BARS_PER_VERSE = 16 };
    const Cue *cue = cue_at(election, index);
    const int traits[TRAIT_COUNT] = {[BY_SOUND] =
                                         stage_draft_sound(election->draft, cue->sound).original,
                                     [BY_LANE] = cue->lane,
                                     [BY_BEAT] = (int)cue->at.beat % BEATS_PER_BAR,
                                     [BY_BAR] = (int)cue->at.beat / BEATS_PER_BAR % BARS_PER_VERSE};
    return traits[trait];
}

static int compare_ints(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

// Halves what the group has claimed. False if all of that is alike in `trait`.
static bool split(Election *election, guint group, Trait trait) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint pulse = 0; pulse < election->draft->pulses->len; pulse++)
        if (election->group_of[election->chosen[pulse]] == group)
            g_array_append_vals(values, &(int){trait_of(election, election->chosen[pulse], trait)},
                                1);
    g_array_sort(values, compare_ints);
    int median = g_array_index(values, int, values->len / 2);
    int least = g_array_index(values, int, 0);
    if (least == g_array_index(values, int, values->len - 1))
        return false;
    for (guint i = 0; i < election->draft->cues->len; i++)
        if (election->group_of[i] == group &&
            trait_of(election, i, trait) >= MAX(median, least + 1))
            election->group_of[i] = election->group_count;
    election->group_count++;
    return true;
}

static int compare_claims(const void *left, const void *right, void *groups) {
    const Group *all = groups;
    return (int)all[*(const guint *)right].claimed - (int)all[*(const guint *)left].claimed;
}

// The groups that have a voice, the busiest first.
static GArray *rank_groups(Election *election) {
    GArray *ranks = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < election->group_count; i++)
        if (election->groups[i].claimed > 0)
            g_array_append_val(ranks, i);
    g_array_sort_with_data(ranks, compare_claims, election->groups);
    return ranks;
}

// Splits the busiest group that has over `share` of the pulses and can be split by `trait`.
static bool split_over(Election *election, const GArray *ranks, double share, Trait trait) {
    for (guint i = 0; i < ranks->len; i++) {
        guint group = g_array_index(ranks, guint, i);
        if (election->groups[group].claimed > share * election->draft->pulses->len &&
            split(election, group, trait))
            return true;
    }
    return false;
}

// Too large a group comes before too few of them, which may never be mended.
static bool split_one(Election *election) {
    g_autoptr(GArray) ranks = rank_groups(election);
    for (Trait trait = BY_SOUND; trait < TRAIT_COUNT; trait++)
        if (split_over(election, ranks,
                       trait == BY_SOUND ? LARGEST_SHARE : LARGEST_SHARE_OF_A_SOUND, trait))
            return true;
    for (Trait trait = BY_SOUND; trait < TRAIT_COUNT; trait++)
        if (ranks->len < (trait == BY_SOUND ? USUAL_VOICES : FEWEST_VOICES) &&
            split_over(election, ranks, 0, trait))
            return true;
    return false;
}

static int compare_times(const void *left, const void *right) {
    double a = ((const Accent *)left)->cue.at.time_s, b = ((const Accent *)right)->cue.at.time_s;
    return (a > b) - (a < b);
}

// A stream ends where the next begins, so that there is one at a time.
static void trim_streams(StageDraft *draft) {
    const double longest_s = 2, shortest_s = 0.25;
    double next_s = INFINITY;
    for (guint i = draft->accents->len; i-- > 0;) {
        Cue *cue = &stage_draft_accent(draft, i)->cue;
        if (cue->gesture != GESTURE_STREAM) {
            cue->length_s = 0;
            continue;
        }
        cue->length_s = fmin(cue->length_s, CLAMP(next_s - cue->at.time_s, shortest_s, longest_s));
        next_s = cue->at.time_s;
    }
}

static void declare_result(Election *election) {
    StageDraft *draft = election->draft;
    g_autoptr(GArray) ranks = rank_groups(election);
    guint voice_of[MOST_GROUPS] = {0};
    for (guint i = 0; i < ranks->len; i++) {
        voice_of[g_array_index(ranks, guint, i)] = i;
        DraftVoice voice = {.accents = g_array_new(FALSE, FALSE, sizeof(guint))};
        g_array_append_val(draft->voices, voice);
    }
    for (guint pulse = 0; pulse < draft->pulses->len; pulse++) {
        Accent accent = {.cue = *cue_at(election, election->chosen[pulse]),
                         .bullets = pulse_at(election, pulse)->bullets,
                         .voice = voice_of[winner_of(election, pulse)->host]};
        g_array_append_val(draft->accents, accent);
    }
    g_array_sort(draft->accents, compare_times);
    for (guint i = 0; i < draft->accents->len; i++)
        g_array_append_val(stage_draft_voice(draft, stage_draft_accent(draft, i)->voice)->accents,
                           i);
    trim_streams(draft);
}

void stage_draft_find_voices(StageDraft *draft) {
    g_autofree guint *group_of = g_new(guint, draft->cues->len + 1);
    g_autofree guint *chosen = g_new(guint, draft->pulses->len + 1);
    Election election = {
        .draft = draft, .group_count = MOST_INSTRUMENTS, .group_of = group_of, .chosen = chosen};
    for (guint i = 0; i < MOST_GROUPS; i++)
        election.groups[i].pulses = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < draft->cues->len; i++)
        group_of[i] = stage_draft_sound(draft, cue_at(&election, i)->sound).instrument;
    do
        hold_election(&election);
    while (election.group_count < MOST_GROUPS && split_one(&election));
    declare_result(&election);
    for (guint i = 0; i < MOST_GROUPS; i++)
        g_array_unref(election.groups[i].pulses);
}
