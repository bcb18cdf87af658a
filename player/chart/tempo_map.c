#include "chart/tempo_map.h"

#include "chart/sorted_search.h"

Moment tempo_map_at_beat(const TempoMap *map, double beat) {
    size_t index = sorted_last_not_after(&map->segments->at.beat, sizeof(TempoSegment),
                                         map->segment_count, beat);
    return tempo_segment_at_beat(&map->segments[index], beat);
}

const TempoSegment *tempo_map_segment_at_time(const TempoMap *map, double time_s) {
    return &map->segments[sorted_last_not_after(&map->segments->at.time_s, sizeof(TempoSegment),
                                                map->segment_count, time_s)];
}

Moment tempo_map_at_time(const TempoMap *map, double time_s) {
    const TempoSegment *segment = tempo_map_segment_at_time(map, time_s);
    double moving_s = time_s - segment->at.time_s - segment->stop_s;
    double beats = moving_s * segment->bpm / 60;
    if (segment->stop_s > 0 && beats < 0)
        beats = 0;

    // Rounding at an extreme tempo must not carry the chart past the next change.
    double beat = segment->at.beat + beats;
    if (segment + 1 < map->segments + map->segment_count)
        beat = MIN(beat, segment[1].at.beat);
    return (Moment){
        .time_s = time_s,
        .beat = beat,
        .position = tempo_segment_at_beat(segment, beat).position,
    };
}

double tempo_map_bpm_at_time(const TempoMap *map, double time_s) {
    return tempo_map_segment_at_time(map, time_s)->bpm;
}

double tempo_map_speed_at_beat(const TempoMap *map, double beat) {
    if (map->speed_count == 0)
        return 1;
    size_t index =
        sorted_last_not_after(&map->speeds->beat, sizeof(SpeedPoint), map->speed_count, beat);
    const SpeedPoint *from = &map->speeds[index];
    if (beat <= from->beat || index + 1 == map->speed_count)
        return from->factor;
    const SpeedPoint *to = from + 1;
    return from->factor +
           (to->factor - from->factor) * (beat - from->beat) / (to->beat - from->beat);
}
