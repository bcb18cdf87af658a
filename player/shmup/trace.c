#include "shmup/trace.h"

#include "shmup/hazards.h"
#include "shmup/sim/state.h"

static int compare_launches(const void *left, const void *right) {
    double a = ((const TracedVolley *)left)->volley->time_s;
    double b = ((const TracedVolley *)right)->volley->time_s;
    return (a > b) - (a < b);
}

GArray *stage_trace(const StagePlan *plan, Diagnostics *diagnostics) {
    g_autoptr(Shmup) shmup = shmup_new(plan, NULL);
    g_autofree TracedVolley *all = g_new0(TracedVolley, plan->info.volley_count);
    shmup->trace = all;
    while (!shmup_is_over(shmup))
        shmup_step_unmanned(shmup, plan->info.ship_start);
    if (shmup_report_failure(shmup, diagnostics))
        return NULL;
    GArray *traced = g_array_new(FALSE, FALSE, sizeof(TracedVolley));
    for (size_t i = 0; i < plan->info.volley_count; i++) {
        const Actor *actor = plan_volley(plan, i)->actor;
        TracedVolley volley = all[i];
        volley.index = i;
        volley.volley = stage_plan_volley(plan, i);
        volley.entity = actor ? actor->entity->is.name : NULL;
        volley.is_on_ground = actor && actor->is_on_ground;
        if (volley.bullets > 0)
            g_array_append_val(traced, volley);
    }
    g_array_sort(traced, compare_launches);
    return traced;
}
