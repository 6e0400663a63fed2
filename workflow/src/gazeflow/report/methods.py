"""A methods section written from the settings that were used."""

from dataclasses import dataclass

import pandas as pd

from gazeflow.report.overview import Count
from gazeflow.report.references import REFERENCES
from gazeflow.study.facts import Facts
from gazeflow.study.settings.root import Settings
from gazeflow.wording import counted, joined, number


@dataclass(frozen=True)
class Methods:
    settings: Settings
    facts: Facts
    counts: dict[str, Count]
    people: pd.DataFrame
    tests: pd.DataFrame | None
    detection: str
    version: str

    @property
    def paragraphs(self) -> list[str]:
        software = (
            f"The analysis used gazeflow {self.version}, a Snakemake workflow (Mölder et al., 2021), with "
            f"the random seed {self.settings.seed}."
        )
        paragraphs: list[list[str | None]] = [
            [self._recordings(), self.detection, self._exclusions()],
            [self._channels(), self._maps(), self._scanpaths(), self._units()],
            [self._inference(), software],
        ]
        return [" ".join(filter(None, sentences)) for sentences in paragraphs]

    @property
    def references(self) -> list[str]:
        text = " ".join(self.paragraphs)
        return [reference for citation, reference in REFERENCES.items() if citation in text]

    def _recordings(self) -> str:
        screen, rates = self.settings.screen, self.people["rate_hz"].dropna()
        scale = f"{number(screen.to_px(1))} px per degree"
        if screen.distance_mm:
            scale = f"{screen.width_mm:g} mm wide, at {screen.distance_mm:g} mm; {scale}"
        ends = [rates.min(), rates.max()] if rates.max() > 1.1 * rates.min() else [rates.median()]
        rate = f" at {' to '.join(f'{end:.0f}' for end in ends)} Hz" if len(rates) else ""
        return (
            f"Gaze was {'simulated' if self.settings.simulated else 'recorded'}{rate} for "
            f"{counted(self.counts['participants'].of or 0, 'participant')} viewing "
            f"{counted(self.counts['pictures'].of or 0, 'picture')} on a screen of {screen.width_px} × "
            f"{screen.height_px} px ({scale})."
        )

    def _exclusions(self) -> str:
        quality, trials = self.settings.quality, self.counts["trials"]
        limits = f"fewer than {counted(quality.min_fixations, 'fixation')}"
        if self.people["lost_share"].notna().any():
            limits += f" or valid gaze for less than {100 * quality.min_valid_share:g}% of their time"
        if named := len(set(quality.exclude_participants)):
            limits += f", and all trials of {counted(named, 'participant')} excluded by the investigators,"
        sizes = self.people.loc[self.people["compared"], "group"].value_counts().sort_index()
        groups = joined(f"{group} (n = {size})" for group, size in sizes.items()) if len(sizes) else None
        return (
            f"Trials with {limits} were left out. This kept {trials.analysed:,} of "
            f"{counted(trials.of or 0, 'trial')}, with "
            f"{counted(self.counts['fixations'].analysed, 'fixation')} from "
            f"{counted(self.counts['participants'].analysed, 'participant')}."
        ) + (f" The groups compared were {groups}." if groups else "")

    def _channels(self) -> str:
        channels = self.settings.channels
        grid = f"a {channels.aoi_grid} × {channels.aoi_grid} grid on the picture"
        states = [
            f"area of interest ({'as drawn for each picture' if self.settings.aois else grid}, and outside)",
            "fixation duration (split at {:g} and {:g} ms)".format(*channels.duration_ms),
            f"saccade direction ({channels.direction_bins} sectors)",
            "saccade amplitude (split at {:g}° and {:g}°)".format(*channels.amplitude_deg),
        ]
        if self.facts.has("pupil_mm"):
            states.append("pupil diameter (split at {:g} and {:g} mm)".format(*channels.pupil_mm))
        elif self.facts.has("pupil"):
            states.append("pupil size (each participant's tertiles)")
        weights = "their counts" if channels.weighting == "counts" else "the stationary distribution"
        return (
            f"Mutual information between consecutive states was computed for {joined(states)}, with rows of "
            f"the transition matrix weighted by {weights}, and tested against {channels.shuffles:,} "
            "shuffles within trials."
        )

    def _maps(self) -> str:
        maps = self.settings.maps
        sigma = f"{maps.sigma_px:g} px" if maps.sigma_px else f"{maps.sigma_deg:g}°"
        compared = (
            ", and were compared between groups by AUC-Judd, NSS, CC, SIM, KL and IG (Bylinskii et al., 2019)"
        )
        return (
            f"Density maps {'marked fixated' if maps.binary else 'counted fixations in'} cells of "
            f"{maps.cell_px} px, smoothed with a Gaussian of σ = "
            f"{sigma}{compared if self.facts.has('groups') else ''}."
        )

    def _scanpaths(self) -> str | None:
        if not self.facts.has("pairs"):
            return None
        scores = self.settings.scanpaths
        radius = (
            f"{scores.fdiss_radius_px:g} px" if scores.fdiss_radius_px else f"{scores.fdiss_radius_deg:g}°"
        )
        bins = f", bins of {scores.scanmatch_bin_ms:g} ms" if scores.scanmatch_bin_ms else ""
        return (
            "Following Kerkouri et al. (2026), every two participants' scanpaths on a picture were "
            "compared by MultiMatch without simplification (Dewhurst et al., 2012), ScanMatch "
            f"({scores.scanmatch_columns} × {scores.scanmatch_rows} cells, threshold "
            f"{scores.scanmatch_threshold:g}, gap {scores.scanmatch_gap:g}{bins}; Cristino et al., 2010), "
            f"the overlap of foveal discs (FDISS, radius {radius}) and exact dynamic time warping."
        )

    def _units(self) -> str:
        units = self.settings.units
        grid = (
            "After Davies et al. (2017), each picture was divided into square cells of twice DBSCAN's Eps "
            f"(MinPts {units.min_points}), and of at least {units.min_cell_deg:g}°."
        )
        distance = (
            " The groups' transitions between cells, "
            f"{'including' if units.self_transitions else 'excluding'} those within one cell, were compared "
            "by Hellinger distance."
        )
        return grid + (distance if self.facts.has("groups") else "")

    def _inference(self) -> str | None:
        if self.tests is None:
            return None
        draws = self.tests["permutations"].dropna()
        span = " to ".join(f"{count:,}" for count in sorted({draws.min(), draws.max()}))
        jackknife = (
            "Whether one group was closer to a second than to a third was tested with a bias-corrected "
            "jackknife over participants; for density maps, the estimate came from equally many people in "
            "the two groups. "
        )
        return (
            f"Group differences were tested by permuting participants ({span} relabellings per test), each "
            "of whom kept one label across all pictures. "
            f"{jackknife if self.facts.has('focal') else ''}Differences in density were located by cluster "
            f"mass (|z| > {self.settings.inference.cluster_z:g}; Maris & Oostenveld, 2007). Within each "
            "family of tests, p-values were adjusted by step-down max-T (Westfall & Young, 1993) where "
            "tests shared their relabellings, and otherwise by Holm's method (Holm, 1979). Intervals are "
            "unadjusted 95% jackknife intervals over participants."
        )
