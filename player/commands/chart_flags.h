// --random and --encoding, which every command that reads a chart takes.
//
//     g_auto(ChartFlags) flags = {0};
//     if (!chart_flags_parse(invocation, entries, &flags))
//         return STATUS_USAGE;
//     ChartOptions options = chart_flags_repeatable(&flags);
//     g_autoptr(Chart) chart = command_load_chart(path, &options, invocation->json);
#pragma once

#include "chart/chart.h"
#include "commands/command.h"

typedef struct {
    int random; // 0 if not given
    char *encoding;
} ChartFlags;

// command_parse() for `entries` (which may be NULL) and these two flags.
bool chart_flags_parse(Invocation *invocation, const GOptionEntry *entries, ChartFlags *flags);

void chart_flags_clear(ChartFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChartFlags, chart_flags_clear)

// Without --random, every #RANDOM is 1. The result borrows from `flags`.
ChartOptions chart_flags_repeatable(const ChartFlags *flags);

// Without --random, each #RANDOM is drawn from `seed`.
ChartOptions chart_flags_seeded(const ChartFlags *flags, uint64_t seed);

// Loads a chart and prints its warnings. On NULL it has printed the error, and
// with `json` also a line with `file` and `error`.
Chart *command_load_chart(const char *path, const ChartOptions *options, bool json);
