use anyhow::Result;
use mdbook_claims::{Chapter, route};

use crate::routes::search::root;

const PIXELS: f64 = 784.0;
const LATENTS: f64 = 20.0;

pub(crate) fn answers(chapter: &mut Chapter) -> Result<()> {
    let claims = &mut chapter.claims;
    claims.input("exercise.pixels", "Pixels of an image in the exercise on two means", PIXELS);
    claims.input("exercise.latents", "Latents in the exercise on two means", LATENTS);
    // Any two terms will do. The objectives are in proportion when they vanish together.
    let (price, objective) = (3.0, |reconstruction: f64, price: f64| reconstruction / PIXELS - price / LATENTS);
    let balanced = root(0.0, 1e4, |reconstruction| objective(reconstruction, price));
    claims
        .computed(
            "exercise.beta",
            "The factor on the price when each term is averaged over its own coordinates",
            route("the ratio of the sizes", PIXELS / LATENTS),
            route("bisection for the reconstruction that just pays for a price", balanced / price),
        )
        .decimals(1);
    Ok(())
}
