use gamewire_core::layout::Body;
use gamewire_core::protocol::Item;
use gamewire_core::trace::Tree;
use gamewire_core::{Content, Error, Role};

use crate::Finding;

/// A [`Finding`] that borrows nothing, to be kept or sent to another thread.
///
/// ```no_run
/// let mut kept = Vec::new();
/// gamewire::Dissector::new().read(std::io::stdin(), |finding| kept.push(finding.into_owned()))?;
/// let messages = kept.iter().filter(|owned| owned.as_finding().item().is_some()).count();
/// # Ok::<(), gamewire::capture::Error>(())
/// ```
#[derive(Debug)]
pub struct OwnedFinding {
    /// The finding without its content, its data, its tree and its body.
    place: Finding<'static>,
    content: OwnedContent,
    data: Vec<u8>,
    tree: Option<Tree>,
    body: Option<Body>,
}

#[derive(Debug)]
pub(crate) enum OwnedContent {
    Message(Box<dyn Item>, Role),
    Error(Error),
    Warning(String),
}

impl OwnedContent {
    pub(crate) fn of(content: Content<'_, dyn Item>) -> Self {
        let owned = match content {
            Content::Message(item, role) => item.boxed().map(|item| Self::Message(item, role)),
            Content::Error(error) => Some(Self::Error(error.clone())),
            Content::Warning(reason) => Some(Self::Warning(reason.to_owned())),
            _ => None,
        };
        // Only an `Item` that a user has written by hand and put into a finding has no clone.
        owned.unwrap_or_else(|| Self::Warning("the message cannot be copied".to_owned()))
    }

    pub(crate) fn as_content(&self) -> Content<'_, dyn Item> {
        match self {
            Self::Message(item, role) => Content::Message(&**item, *role),
            Self::Error(error) => Content::Error(error),
            Self::Warning(reason) => Content::Warning(reason),
        }
    }
}

impl Finding<'_> {
    /// A copy that outlives the callback.
    pub fn into_owned(self) -> OwnedFinding {
        let Self { origin, game, direction, depth, edition, may_be_misframed, source, .. } = self;
        let content = Content::Warning("");
        OwnedFinding {
            place: Finding {
                origin,
                game,
                direction,
                depth,
                edition,
                may_be_misframed,
                source,
                is_anonymised: self.is_anonymised,
                content,
                data: &[],
                tree: None,
                body: None,
            },
            content: OwnedContent::of(self.content),
            data: self.data.to_vec(),
            tree: self.tree.cloned(),
            body: self.body.cloned(),
        }
    }
}

impl OwnedFinding {
    /// The finding, for all that takes one.
    pub fn as_finding(&self) -> Finding<'_> {
        let content = self.content.as_content();
        let (tree, body) = (self.tree.as_ref(), self.body.as_ref());
        Finding { content, data: &self.data, tree, body, ..self.place }
    }
}

impl Clone for OwnedFinding {
    fn clone(&self) -> Self {
        self.as_finding().into_owned()
    }
}
