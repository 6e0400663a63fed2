# Places the pictures, keeps or leaves out each trial, and forms the groups.

from gazeflow.study.participants import read_participants

ROSTER = out.frame("roster")
LISTED = None
if settings.participants:
    LISTED = read_participants(study.folder / settings.participants, settings.groups)


rule place_pictures:
    input:
        batches=READ_BATCHES,
        images=study.images,
    output:
        pictures=PICTURES,
    params:
        call("steps.pictures:place_pictures", stimuli=study.stimuli, screen=settings.screen),
    script:
        RUN_STEP


rule list_trials:
    input:
        tracking=out.frame("main/tracking"),
        pictures=PICTURES,
    output:
        trials=out.result("quality/trials.csv"),
    params:
        call("steps.trials:list_trials", quality=settings.quality),
    script:
        RUN_STEP


rule select_trials:
    input:
        detected=out.frame("{variant}/detected"),
        tracking=out.frame("{variant}/tracking"),
        pictures=PICTURES,
        # Written first, so that it is there to look at when this rule stops the run.
        listing=rules.list_trials.output,
    output:
        trials=out.frame("{variant}/trials"),
        fixations=out.frame("{variant}/fixations"),
    params:
        call("steps.trials:select_trials", quality=settings.quality, screen=settings.screen),
    script:
        RUN_STEP


checkpoint form_cohort:
    input:
        tracking=out.frame("main/tracking"),
        trials=TRIALS,
        fixations=FIXATIONS,
        pictures=PICTURES,
    output:
        facts=FACTS,
        participants=PARTICIPANTS,
        roster=ROSTER,
    params:
        call("steps.cohort:form_cohort", listed=LISTED, groups=settings.groups),
    script:
        RUN_STEP


rule list_fixations:
    input:
        fixations=FIXATIONS,
        roster=ROSTER,
    output:
        fixations=out.result("fixations/fixations.csv"),
    params:
        call("steps.cohort:list_fixations"),
    script:
        RUN_STEP


rule quality_tables:
    input:
        batches=READ_BATCHES,
        viewings=out.frame("main/tracking"),
        trials=TRIALS,
        fixations=FIXATIONS,
        roster=ROSTER,
        pictures=PICTURES,
    output:
        exclusions=out.table("quality/exclusions"),
        tracking=out.table("quality/tracking"),
        tracking_frame=out.frame("quality/tracking"),
        unused_table=out.table("quality/left_out"),
        unused=out.tidy("quality/left_out_details"),
        places=out.table("quality/pictures"),
        people=out.tidy("quality/participants"),
        completeness=out.tidy("quality/completeness"),
    params:
        call(
            "steps.quality_tables:quality_tables",
            sheet_stimuli=[row.stimulus for row in study.stimuli or []],
        ),
    script:
        RUN_STEP


rule quality_figures:
    input:
        people=out.frame("quality/participants"),
        completeness=out.frame("quality/completeness"),
        trials=TRIALS,
        fixations=FIXATIONS,
        pictures=PICTURES,
        images=study.images,
        facts=FACTS,
    output:
        figures=directory(out.result("quality/figures")),
    params:
        call(
            "steps.quality_figures:quality_figures",
            min_valid_share=settings.quality.min_valid_share,
            max_stimuli=settings.figures.max_stimuli,
        ),
    script:
        RUN_STEP


rule fixation_figures:
    input:
        roster=ROSTER,
        trials=TRIALS,
        fixations=FIXATIONS,
        facts=FACTS,
    output:
        figures=directory(out.result("fixations/figures")),
    params:
        call("steps.fixation_figures:fixation_figures"),
    script:
        RUN_STEP


targets.offer(
    "quality", "Trials and tracking quality", [*rules.list_trials.output, *rules.quality_tables.output]
)
targets.offer("quality", "Quality figures", rules.quality_figures.output)
targets.offer("fixations", "Fixations", [*rules.list_fixations.output, *rules.fixation_figures.output])
