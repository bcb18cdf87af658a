#include "shmup/sim/bullets.h"

#include <string.h>

// The vector loops only ask whether any of this many bullets needs a closer look.
// The arrays are padded to whole batches, so those loops have no ragged end.
#define BATCH 32

#define FLOAT_ARRAYS(bullets) \
    { &(bullets)->x, &(bullets)->y, &(bullets)->dx, &(bullets)->dy, &(bullets)->reach }
enum { FLOAT_ARRAY_COUNT = 5 };

static void reserve(Bullets *bullets, size_t count) {
    if (count <= bullets->capacity)
        return;
    size_t capacity = MAX(bullets->capacity, (size_t)8 * BATCH);
    while (capacity < count)
        capacity *= 2;
    float **arrays[] = FLOAT_ARRAYS(bullets);
    for (size_t i = 0; i < FLOAT_ARRAY_COUNT; i++) {
        *arrays[i] = g_renew(float, *arrays[i], capacity);
        memset(*arrays[i] + bullets->capacity, 0, (capacity - bullets->capacity) * sizeof(float));
    }
    bullets->infos = g_renew(BulletInfo, bullets->infos, capacity);
    bullets->capacity = capacity;
}

void bullets_clear(Bullets *bullets) {
    float **arrays[] = FLOAT_ARRAYS(bullets);
    for (size_t i = 0; i < FLOAT_ARRAY_COUNT; i++)
        g_free(*arrays[i]);
    g_free(bullets->infos);
    *bullets = (Bullets){0};
}

static void move_range(Bullets *to, size_t to_index, const Bullets *from, size_t from_index,
                       size_t count) {
    if (count == 0 || (to == from && to_index == from_index))
        return;
    float **targets[] = FLOAT_ARRAYS(to);
    float *const *sources[] = FLOAT_ARRAYS(from);
    for (size_t i = 0; i < FLOAT_ARRAY_COUNT; i++)
        memmove(*targets[i] + to_index, *sources[i] + from_index, count * sizeof(float));
    memmove(to->infos + to_index, from->infos + from_index, count * sizeof(BulletInfo));
}

void bullets_copy(Bullets *to, const Bullets *from) {
    reserve(to, from->count);
    move_range(to, 0, from, 0, from->count);
    to->count = from->count;
    to->steered_count = from->steered_count;
    to->gone_count = from->gone_count;
    memcpy(to->size_counts, from->size_counts, sizeof to->size_counts);
}

size_t bullets_add(Bullets *bullets, Point at, const BulletInfo *info) {
    reserve(bullets, bullets->count + 1);
    size_t index = bullets->count++;
    bullets->x[index] = (float)at.x;
    bullets->y[index] = (float)at.y;
    bullets->dx[index] = bullets->dy[index] = bullets->reach[index] = 0;
    bullets->infos[index] = *info;
    bullets->steered_count += info->is_steered;
    bullets->size_counts[bullet_size(info)]++;
    return index;
}

void bullets_stop_steering(Bullets *bullets, size_t index) {
    bullets->steered_count -= bullets->infos[index].is_steered;
    bullets->infos[index].is_steered = false;
}

void bullets_remove(Bullets *bullets, size_t index) {
    if (bullets->infos[index].is_gone)
        return;
    bullets_stop_steering(bullets, index);
    bullets->gone_count++;
    bullets->size_counts[bullet_size(&bullets->infos[index])]--;
    bullets->infos[index].is_gone = true;
    bullets->reach[index] = 0;
}

void bullets_compact(Bullets *bullets) {
    if (bullets->gone_count == 0)
        return;
    size_t kept = 0;
    for (size_t start = 0; start < bullets->count;) {
        size_t end = start;
        while (end < bullets->count && bullets->reach[end] > 0)
            end++;
        move_range(bullets, kept, bullets, start, end - start);
        kept += end - start;
        start = end + 1;
    }
    bullets->count = kept;
    bullets->gone_count = 0;
}

G_ALWAYS_INLINE static inline bool is_within(float x, float y, float reach) {
    return x * x + y * y < reach * reach;
}

G_ALWAYS_INLINE static inline bool move_batch(float *restrict x, float *restrict y,
                                              const float *restrict dx, const float *restrict dy,
                                              const float *restrict reach, float ship_x,
                                              float ship_y) {
    int near_count = 0;
    for (int i = 0; i < BATCH; i++) {
        x[i] += dx[i];
        y[i] += dy[i];
        near_count += is_within(x[i] - ship_x, y[i] - ship_y, reach[i]);
    }
    return near_count > 0;
}

G_ALWAYS_INLINE static inline void move_all(Bullets *bullets, Point ship, GArray *near) {
    float ship_x = (float)ship.x;
    float ship_y = (float)ship.y;
    for (guint first = 0; first < bullets->count; first += BATCH) {
        bool any = move_batch(bullets->x + first, bullets->y + first, bullets->dx + first,
                              bullets->dy + first, bullets->reach + first, ship_x, ship_y);
        for (guint i = first; any && near && i < MIN(first + BATCH, bullets->count); i++)
            if (is_within(bullets->x[i] - ship_x, bullets->y[i] - ship_y, bullets->reach[i]))
                g_array_append_val(near, i);
    }
}

// No sum crosses from one bullet to another, so wider vectors give the same bits.
#ifdef __x86_64__
__attribute__((target("avx2"))) static void move_all_avx2(Bullets *bullets, Point ship,
                                                          GArray *near) {
    move_all(bullets, ship, near);
}
#endif

void bullets_move(Bullets *bullets, Point ship, GArray *near) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        move_all_avx2(bullets, ship, near);
        return;
    }
#endif
    move_all(bullets, ship, near);
}

typedef struct {
    float left, top, right, bottom;
} Box;

// True of a place that is not a number, too.
static bool is_outside(Box box, float x, float y) {
    return !((int)(x >= box.left) & (int)(x <= box.right) & (int)(y >= box.top) &
             (int)(y <= box.bottom));
}

void bullets_find_outside(const Bullets *bullets, Point top_left, Point bottom_right,
                          GArray *outside) {
    Box box = {(float)top_left.x, (float)top_left.y, (float)bottom_right.x, (float)bottom_right.y};
    for (guint first = 0; first < bullets->count; first += BATCH) {
        const float *x = bullets->x + first;
        const float *y = bullets->y + first;
        int outside_count = 0;
        for (int i = 0; i < BATCH; i++)
            outside_count += is_outside(box, x[i], y[i]);
        for (guint i = first; outside_count > 0 && i < MIN(first + BATCH, bullets->count); i++)
            if (is_outside(box, bullets->x[i], bullets->y[i]))
                g_array_append_val(outside, i);
    }
}
