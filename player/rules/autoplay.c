#include "rules/autoplay.h"

#include "rules/input_script.h"

// How long a key stays down when nothing follows it.
enum { TAP_US = 70000 };

// One lane's hand, moving through that lane's notes.
typedef struct {
    const Sheet *sheet;
    GArray *events;
    Lane lane;
    size_t next_mine;
    Key tapped; // down since `tapped_us`; KEY_COUNT if none is
    int64_t tapped_us;
} Hand;

static void add_event(Hand *hand, int64_t time_us, Key key, bool down) {
    KeyEvent event = {.time_us = time_us, .key = key, .down = down};
    g_array_append_val(hand->events, event);
}

static void tap(Hand *hand, int64_t time_us, Key key) {
    add_event(hand, time_us, key, true);
    hand->tapped = key;
    hand->tapped_us = time_us;
}

// A mine in the very microsecond of the press has gone by before it.
static int64_t next_mine_us(Hand *hand) {
    for (; hand->next_mine < hand->sheet->chart->mine_count; hand->next_mine++) {
        const SheetMark *mine = &hand->sheet->mines[hand->next_mine];
        if (mine->lane == hand->lane && !mine->left_out && mine->time_us > hand->tapped_us)
            return mine->time_us;
    }
    return INT64_MAX;
}

// Lets go no later than halfway to the lane's next note or mine.
static void end_tap(Hand *hand, int64_t next_note_us) {
    if (hand->tapped == KEY_COUNT)
        return;
    int64_t mine_us = next_mine_us(hand);
    int64_t room_us = MIN(next_note_us, mine_us) - hand->tapped_us;
    add_event(hand, hand->tapped_us + MIN(room_us / 2, TAP_US), hand->tapped, false);
    hand->tapped = KEY_COUNT;
}

static void play_note(Hand *hand, const SheetNote *note) {
    Key key = lane_key(note->lane);
    end_tap(hand, note->time_us);
    if (note->kind == NOTE_PLAIN) {
        tap(hand, note->time_us, key);
        return;
    }
    add_event(hand, note->time_us, key, true);
    add_event(hand, note->end_us, key, false);
    if (lane_is_scratch(note->lane) && note_kind_is_charge(note->kind))
        tap(hand, note->end_us, lane_back_key(note->lane));
}

GArray *autoplay_events(const Sheet *sheet) {
    GArray *events = g_array_new(false, false, sizeof(KeyEvent));
    Hand hands[LANE_COUNT];
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        hands[lane] = (Hand){.sheet = sheet, .events = events, .lane = lane, .tapped = KEY_COUNT};
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        if (sheet->notes[i].role == NOTE_JUDGED)
            play_note(&hands[sheet->notes[i].lane], &sheet->notes[i]);
    }
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        end_tap(&hands[lane], INT64_MAX);
    key_events_sort(events);
    return events;
}
