//! Some of the effect's emitters, painted as the stage shows them.

use super::banners::Difference;
use super::canvas::Canvas;
use super::finished::FinishedPicture;
use crate::editor::settings::Settings;
use crate::editor::state::Preview;
use crate::editor::widgets::picture::Picture;
use crate::effect::Finish;
use crate::render::Projection;

#[derive(Default)]
pub struct Layer {
    picture: Picture,
    finished: FinishedPicture,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub canvas: &'a Canvas<'a>,
    pub projection: Projection,
    pub finish: &'a Finish,
    pub settings: &'a Settings,
}

impl Layer {
    pub fn paint(
        &mut self,
        view: &View<'_>,
        preview: &mut Preview,
        shown: &[bool],
    ) -> Option<Difference> {
        let View { canvas, projection, finish, settings } = *view;
        let player = preview.player.as_mut()?;
        let shows_more = settings.finish && !settings.overdraw && finish.is_more_than_games_play();
        if shows_more && preview.compiled.problem.is_none() {
            self.finished.update(canvas, finish, player, shown);
        } else {
            self.finished = FinishedPicture::default();
        }
        if self.finished.paint(canvas) {
            let lacks_pixel_art = finish.is_pixel_art() && !finish.in_games;
            return Some(if lacks_pixel_art {
                Difference::PixelArt
            } else {
                Difference::GlowOrBlur
            });
        }
        let effect = player.effect().clone();
        let rect = canvas.response.rect;
        self.picture.shows_overdraw = settings.overdraw;
        self.picture.paint(canvas.ui, rect, projection, &effect, player.shown_batches(shown));
        if self.picture.is_cut_short {
            Some(Difference::CutShort)
        } else if player.is_too_large_for_pixel_art() {
            Some(Difference::TooLargeForPixelArt)
        } else {
            settings.overdraw.then_some(Difference::Overdraw)
        }
    }
}
