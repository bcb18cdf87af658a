// Chooses the song's ground, formation and palette, and gives each voice a post and a colour.
#include "shmup/generate/stage_draft.h"

// The posts that show a pattern best come first. No two are within 48 px.
#define ONE(across, down) \
    { .x = (across), .y = (down) }
#define PAIR(across, down) \
    { .x = -(across), .y = (down), .is_pair = true }
static const Post FORMATIONS[][POST_COUNT] = {
    {ONE(0, 112), PAIR(104, 72), ONE(0, 52), ONE(-52, 88), ONE(52, 88), ONE(-148, 120),
     ONE(148, 120)},
    {ONE(0, 76), PAIR(136, 112), PAIR(72, 52), ONE(-60, 124), ONE(60, 124), ONE(-144, 52),
     ONE(144, 52)},
    {PAIR(64, 96), ONE(0, 60), ONE(0, 132), ONE(-124, 60), ONE(124, 60), ONE(-140, 128),
     ONE(140, 128)},
    {ONE(0, 128), PAIR(144, 56), ONE(-72, 92), ONE(72, 92), ONE(0, 60), ONE(-128, 132),
     ONE(128, 132)},
    {PAIR(112, 100), ONE(0, 92), ONE(-56, 52), ONE(56, 52), PAIR(152, 48), ONE(-52, 136),
     ONE(52, 136)},
};

enum { PALETTE_SIZE = 4, PALETTES_PER_SHEET = 3 };

// Colours that stand out from each ground, the main one first.
static const StageColor PALETTES[SHEET_COUNT][PALETTES_PER_SHEET][PALETTE_SIZE] = {
    [SHEET_CANYON] = {{COLOR_CYAN, COLOR_BLUE, COLOR_WHITE, COLOR_PINK},
                      {COLOR_GREEN, COLOR_YELLOW, COLOR_CYAN, COLOR_WHITE},
                      {COLOR_VIOLET, COLOR_PINK, COLOR_YELLOW, COLOR_BLUE}},
    [SHEET_CIRCUIT] = {{COLOR_PINK, COLOR_YELLOW, COLOR_VIOLET, COLOR_WHITE},
                       {COLOR_ORANGE, COLOR_RED, COLOR_YELLOW, COLOR_BLUE},
                       {COLOR_VIOLET, COLOR_ORANGE, COLOR_WHITE, COLOR_RED}},
    [SHEET_OCEAN] = {{COLOR_YELLOW, COLOR_ORANGE, COLOR_WHITE, COLOR_PINK},
                     {COLOR_RED, COLOR_WHITE, COLOR_PINK, COLOR_YELLOW},
                     {COLOR_PINK, COLOR_GREEN, COLOR_YELLOW, COLOR_VIOLET}},
    [SHEET_NEBULA] = {{COLOR_YELLOW, COLOR_CYAN, COLOR_ORANGE, COLOR_WHITE},
                      {COLOR_GREEN, COLOR_PINK, COLOR_CYAN, COLOR_YELLOW},
                      {COLOR_BLUE, COLOR_RED, COLOR_WHITE, COLOR_ORANGE}},
    [SHEET_GLACIER] = {{COLOR_RED, COLOR_ORANGE, COLOR_YELLOW, COLOR_VIOLET},
                       {COLOR_VIOLET, COLOR_PINK, COLOR_YELLOW, COLOR_GREEN},
                       {COLOR_ORANGE, COLOR_GREEN, COLOR_PINK, COLOR_YELLOW}},
    [SHEET_EMBER] = {{COLOR_BLUE, COLOR_CYAN, COLOR_VIOLET, COLOR_WHITE},
                     {COLOR_YELLOW, COLOR_WHITE, COLOR_GREEN, COLOR_BLUE},
                     {COLOR_CYAN, COLOR_PINK, COLOR_WHITE, COLOR_GREEN}},
};

bool *bookings_new(const StageDraft *draft, size_t count) {
    return g_new0(bool, count * draft->sections->len + 1);
}

void bookings_add(const StageDraft *draft, bool *bookings, size_t which, const DraftVoice *voice) {
    enum { ACCENTS_THAT_BOOK = 4 };
    for (guint first = 0, last = ACCENTS_THAT_BOOK - 1; last < voice->accents->len;
         first++, last++) {
        guint section = voice_accent(draft, voice, first)->section;
        if (section == voice_accent(draft, voice, last)->section)
            bookings[which * draft->sections->len + section] = true;
    }
}

double bookings_clash(const StageDraft *draft, const bool *bookings, size_t which,
                      const DraftVoice *voice) {
    guint clashes = 0;
    for (guint i = 0; i < voice->accents->len; i++)
        clashes += bookings[which * draft->sections->len + voice_accent(draft, voice, i)->section];
    return (double)clashes / voice->accents->len;
}

// A pair needs bullets for two, and doubles the voice's share of the volleys.
static bool can_fill_a_pair(const StageDraft *draft, const DraftVoice *voice) {
    const double largest_share = 0.2, fewest_bullets = 6;
    double bullets = 0;
    guint gestures = 0;
    for (guint i = 0; i < voice->accents->len; i++) {
        bullets += voice_accent(draft, voice, i)->bullets;
        gestures += voice_accent(draft, voice, i)->cue.gesture != GESTURE_SHOT;
    }
    return voice->accents->len <= largest_share * draft->accents->len &&
           bullets >= fewest_bullets * (voice->accents->len + gestures);
}

// The first of `count` choices that is free, or else the one that is most nearly so.
static size_t book_first_free(const StageDraft *draft, bool *bookings, size_t count,
                              const bool *is_barred, const DraftVoice *voice) {
    const double clash_per_place = 0.02;
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double cost = bookings_clash(draft, bookings, i, voice) + clash_per_place * (double)i;
        if (cost < least && !(is_barred && is_barred[i])) {
            least = cost;
            best = i;
        }
    }
    bookings_add(draft, bookings, best, voice);
    return best;
}

void stage_draft_place(StageDraft *draft) {
    draft->sheet = (BundledSheet)stage_draft_choose(draft, "ground", 0, SHEET_COUNT);
    draft->posts = SKETCH_CHOOSE(draft, "formation", 0, FORMATIONS);
    const StageColor *palette = SKETCH_CHOOSE(draft, "palette", 0, PALETTES[draft->sheet]);
    g_autofree bool *posts = bookings_new(draft, POST_COUNT);
    g_autofree bool *colors = bookings_new(draft, PALETTE_SIZE);
    bool is_pair[POST_COUNT];
    for (int post = 0; post < POST_COUNT; post++)
        is_pair[post] = draft->posts[post].is_pair;
    for (guint i = 0; i < draft->voices->len; i++) {
        DraftVoice *voice = stage_draft_voice(draft, i);
        voice->post = (int)book_first_free(draft, posts, POST_COUNT,
                                           can_fill_a_pair(draft, voice) ? NULL : is_pair, voice);
        voice->color = palette[book_first_free(draft, colors, PALETTE_SIZE, NULL, voice)];
    }
}
