beatfall_link_packages(bench_latency x11 xtst)
