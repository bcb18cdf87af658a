beatfall_module(history
    PUBLIC findings.h hands.h import.h levels.h lost_measures.h lost_stretch.h next_lamps.h ranking.h report.h rivals.h sharing.h stored_play.h tachi.h
           timeline.h verify.h
    USES rules shmup db)
