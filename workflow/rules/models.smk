# The audit of saliency models. Without a folder of maps, it scores the centre prior alone.

from gazeflow.flow.messages import stop_at_bad_input
from gazeflow.study.model_maps import find_maps

with stop_at_bad_input():
    MODEL_MAPS = find_maps(study)


rule score_models:
    input:
        fixations=FIXATIONS,
        participants=PARTICIPANTS,
        pictures=PICTURES,
        images=study.images,
        predictions=[file for files in MODEL_MAPS.values() for file in files],
    output:
        people=out.tidy("models/people"),
        groups=out.tidy("models/groups"),
    params:
        call(
            "steps.models:score",
            files=MODEL_MAPS,
            models=settings.models,
            screen=settings.screen,
            maps=settings.maps,
        ),
    script:
        RUN_STEP


rule test_models:
    input:
        people=out.frame("models/people"),
        participants=PARTICIPANTS,
        facts=FACTS,
    output:
        tests=out.tidy("models/tests"),
        table=out.table("papers/groups/model_tests"),
    params:
        call(
            "steps.model_tests:compare_groups",
            permutations=settings.inference.permutations,
            seed=settings.seed,
        ),
    script:
        RUN_STEP


rule tabulate_models:
    input:
        people=out.frame("models/people"),
        groups=out.frame("models/groups"),
        participants=PARTICIPANTS,
        tests=targets.when(["groups"], out.frame("models/tests")),
    output:
        table=out.table("papers/groups/models"),
    params:
        call("papers.groups.models:score_table"),
    script:
        RUN_STEP


targets.offer(["models", "paper_groups"], "Audit of saliency models", rules.tabulate_models.output)
targets.offer(["models", "paper_groups"], "Whose gaze a model predicts", rules.test_models.output, ["groups"])
