beatfall_module(rules USES chart
    PUBLIC autoplay.h course.h gauge_rules.h gauges.h grade.h hispeed.h input_script.h judge.h
           judge_rules.h lane_order.h options.h replay.h sheet.h standing.h trace.h)
