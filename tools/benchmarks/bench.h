// What the benchmarks share. Each measures a job beside its baseline in one run, because a ratio
// carries over to other machines and a time does not.
#pragma once

#include <stddef.h>

// Seconds of CPU that this process has used, on all threads.
double bench_cpu_seconds(void);
double bench_thread_seconds(void); // the same for this thread alone
double bench_wall_seconds(void);

// Runs a program to its end, which must be a success, and returns its seconds of CPU. What it
// prints is thrown away.
double bench_run_program(const char *const *arguments);

// The least CPU time of `runs` calls of `job`: noise only ever adds.
double bench_best_of(int runs, void (*job)(void *data), void *data);

typedef struct {
    void (*run)(void *data);
    void *data;
} BenchJob;

typedef struct {
    double measured_s, baseline_s;
} BenchTimes;

// The same for two jobs, taken in turn, so that a slow spell of the machine falls on both.
BenchTimes bench_best_of_both(int runs, BenchJob measured, BenchJob baseline);

// The value that `fraction` (0 to 1) of `values` do not exceed. Sorts them.
double bench_percentile(double *values, size_t count, double fraction);

typedef enum {
    BENCH_RATIO_AT_MOST,    // measured / baseline <= target
    BENCH_SPEEDUP_AT_LEAST, // baseline / measured >= target
    BENCH_VALUE_AT_MOST,    // measured <= target; there is no baseline
    BENCH_VALUE_AT_LEAST,   // measured >= target; likewise
    BENCH_NO_TARGET,        // measured / baseline, for information
} BenchGoal;

typedef struct {
    const char *what;
    const char *unit; // of `measured` and `baseline`, such as "ms"
    double measured;
    const char *baseline_name;
    double baseline;
    BenchGoal goal;
    double target;
} BenchRow;

// Prints a row of a Markdown table: what, measured, baseline, ratio, target, met or missed.
void bench_report(BenchRow row);

// Prints a row that says why `what` could not be measured here.
void bench_skip(const char *what, const char *reason);
