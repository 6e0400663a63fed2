# Participant-level tests, a family per job, and their calibration.

DRAWS = {"permutations": settings.inference.permutations, "seed": settings.seed}
MAP_DRAWS = {"permutations": settings.inference.map_permutations, "seed": settings.seed}
MAPPING = {"screen": settings.screen, "maps": settings.maps}
FAMILIES = "maps clusters congruency scanpaths features low_level channels transitions".split()


rule test_maps:
    input:
        fixations=FIXATIONS,
        participants=PARTICIPANTS,
        facts=FACTS,
    output:
        tests=out.frame("main/tests/{family,maps|congruency}"),
    params:
        call("steps.map_tests:map_family", **MAPPING, **MAP_DRAWS),
    script:
        RUN_STEP


rule find_clusters:
    input:
        fixations=FIXATIONS,
        participants=PARTICIPANTS,
    output:
        tests=out.frame("main/tests/clusters"),
        clusters=out.frame("inference/clusters"),
        listing=out.result("inference/clusters.csv"),
    params:
        call(
            "steps.map_tests:difference_clusters",
            threshold_z=settings.inference.cluster_z,
            **MAPPING,
            **MAP_DRAWS,
        ),
    script:
        RUN_STEP


rule test_scanpaths:
    input:
        pairs=PAIRS,
        participants=PARTICIPANTS,
        facts=FACTS,
    output:
        tests=out.frame("{variant}/tests/scanpaths"),
    params:
        call("steps.scanpath_tests:scanpath_scores", **DRAWS),
    script:
        RUN_STEP


rule test_features:
    input:
        trials=out.frame("{variant}/features"),
        participants=PARTICIPANTS,
    output:
        tests=out.frame("{variant}/tests/features"),
    params:
        call("steps.person_tests:trial_values", family="features", **DRAWS),
    script:
        RUN_STEP


rule test_low_level:
    input:
        trials=out.frame("low_level"),
        participants=PARTICIPANTS,
    output:
        tests=out.frame("main/tests/low_level"),
    params:
        call("steps.person_tests:trial_values", family="low_level", **DRAWS),
    script:
        RUN_STEP


rule test_channels:
    input:
        measures=out.frame("channels/measures"),
        participants=PARTICIPANTS,
    output:
        tests=out.frame("main/tests/channels"),
    params:
        call("steps.person_tests:channel_information", **DRAWS),
    script:
        RUN_STEP


rule test_transitions:
    input:
        cells=out.frame("units/cells"),
        participants=PARTICIPANTS,
    output:
        tests=out.frame("main/tests/transitions"),
        hellinger=out.tidy("units/hellinger"),
        null=out.frame("units/null"),
    params:
        call(
            "steps.transition_tests:hellinger_tests",
            self_transitions=settings.units.self_transitions,
            **DRAWS,
        ),
    script:
        RUN_STEP


rule collect_tests:
    input:
        parts=expand(out.frame("main/tests/{family}"), family=FAMILIES),
    output:
        tests=out.tidy("inference/tests"),
    params:
        call("steps.join:join_frames"),
    script:
        RUN_STEP


rule calibrate:
    input:
        fixations=FIXATIONS,
        participants=PARTICIPANTS,
        facts=FACTS,
        pairs=MAIN_PAIRS,
        features=out.frame("main/features"),
        low_level=out.frame("low_level"),
        channels=out.frame("channels/measures"),
        cells=out.frame("units/cells"),
    output:
        rates=out.tidy("inference/calibration"),
    params:
        call(
            "steps.calibration:calibrate",
            threshold_z=settings.inference.cluster_z,
            self_transitions=settings.units.self_transitions,
            calibration=settings.calibration,
            seed=settings.seed,
            **MAPPING,
        ),
    script:
        RUN_STEP


rule draw_tests:
    input:
        tests=out.frame("inference/tests"),
        clusters=out.frame("inference/clusters"),
        pictures=PICTURES,
        images=study.images,
        facts=FACTS,
    output:
        figures=directory(out.result("inference/figures")),
    params:
        call("steps.inference_figures:draw_tests", max_stimuli=settings.figures.max_stimuli),
    script:
        RUN_STEP


rule show_calibration:
    input:
        rates=out.frame("inference/calibration"),
    output:
        table=out.table("calibration/summary"),
        figures=directory(out.result("calibration/figures")),
    params:
        call("steps.calibration_summary:show_calibration"),
    script:
        RUN_STEP


targets.offer("units", "The Hellinger test", rules.test_transitions.output.hellinger, ["groups"])
targets.offer(
    "inference",
    "Participant-level tests",
    [*rules.collect_tests.output, rules.find_clusters.output.listing, *rules.draw_tests.output],
    ["groups"],
)
targets.offer(
    "calibration", "Calibration", [*rules.calibrate.output, *rules.show_calibration.output], ["groups"]
)
