# Information channels: each fixation's states, the transitions between them, and the pictures' order.

from gazeflow.flow.messages import stop_at_bad_input
from gazeflow.study.aois import study_aois

with stop_at_bad_input():
    AOI_SHAPES = study_aois(study)

CHANNEL_TESTING = {"weighting", "shuffles", "order_draws", "composition_share"}
IMAGES_PER_SHARD = 25
IMAGE_SHARDS = min(settings.shards, 1 + len(study.images) // IMAGES_PER_SHARD)


rule assign_states:
    input:
        fixations=FIXATIONS,
        pictures=PICTURES,
        participants=PARTICIPANTS,
        facts=FACTS,
        images=study.images,
    output:
        codes=out.frame("channels/codes"),
        alphabets=out.work("channels/alphabets.json"),
        layout=out.work("channels/aois.json"),
        shares=out.tidy("channels/states"),
        dwell=out.tidy("channels/aois"),
        krejtz=out.tidy("channels/krejtz"),
    params:
        call(
            "steps.channel_states:assign_states",
            shapes=AOI_SHAPES,
            ids_checked=study.stimuli is not None,
            screen=settings.screen,
            channels=settings.channels.model_dump(exclude=CHANNEL_TESTING),
        ),
    script:
        RUN_STEP


rule measure_channels:
    input:
        codes=rules.assign_states.output.codes,
        alphabets=rules.assign_states.output.alphabets,
        participants=PARTICIPANTS,
    output:
        measures=out.tidy("channels/measures"),
        matrices=out.tidy("channels/matrices"),
    params:
        call(
            "steps.channels:measure_channels",
            weighting=settings.channels.weighting,
            shuffles=settings.channels.shuffles,
            seed=settings.seed,
        ),
    script:
        RUN_STEP


rule measure_second_order:
    input:
        codes=rules.assign_states.output.codes,
        alphabets=rules.assign_states.output.alphabets,
        participants=PARTICIPANTS,
    output:
        second_order=out.tidy("channels/second_order"),
    params:
        call("steps.channels:measure_second_order", draws=settings.channels.order_draws, seed=settings.seed),
    script:
        RUN_STEP


rule draw_channels:
    input:
        measures=out.frame("channels/measures"),
        matrices=out.frame("channels/matrices"),
        dwell=out.frame("channels/aois"),
        layout=rules.assign_states.output.layout,
        pictures=PICTURES,
        participants=PARTICIPANTS,
        images=study.images,
    output:
        figures=directory(out.result("channels/figures")),
    params:
        call("steps.channel_figures:channel_figures", max_stimuli=settings.figures.max_stimuli),
    script:
        RUN_STEP


rule measure_images:
    input:
        pictures=PICTURES,
        images=study.images,
    output:
        measures=out.frame("images/measures/{shard}"),
    params:
        call(
            "steps.image_measures:measure_images",
            shards=IMAGE_SHARDS,
            composition_share=settings.channels.composition_share,
        ),
    script:
        RUN_STEP


rule join_image_measures:
    input:
        parts=expand(rules.measure_images.output, shard=range(IMAGE_SHARDS)),
    output:
        measures=out.tidy("images/measures"),
    params:
        call("steps.join:join_frames"),
    script:
        RUN_STEP


targets.offer("channels", "States, AOI measures and coefficient K", rules.assign_states.output)
targets.offer("channels", "Information channels", rules.measure_channels.output)
targets.offer("channels", "Second-order channels", rules.measure_second_order.output)
targets.offer("channels", "Figures of the channels", rules.draw_channels.output)
