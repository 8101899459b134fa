//! Opening and reading what the arguments name.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gamewire::gamewire_core::protocol::Transport;
use gamewire::{Codec, Dissector, Edition, Listener};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arguments::{Capture, Format, Layer, Server};
use crate::failure::{Failure, tell};
use crate::no_game::no_game_traffic;

/// A smaller file is read before a bar could be seen.
const LONG_FILE_BYTES: u64 = 4 << 20;

impl Layer {
    pub(crate) fn codec(&self, format: Format) -> Result<Codec, Failure> {
        let codec = Codec::new(&self.protocol, self.direction)?
            .with_edition(self.edition.for_output(format));
        let codec = self.layer.iter().try_fold(codec, |codec, layer| codec.with_layer(layer))?;
        Ok(self
            .options
            .iter()
            .try_fold(codec, |codec, (key, value)| codec.with_option(key, value))?)
    }
}

/// A capture that is ready to be read.
pub(crate) struct OpenCapture {
    dissector: Dissector,
    name: String,
    input: Box<dyn Read>,
    length: u64,
}

impl Capture {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != "-")
    }

    pub(crate) fn open(&self, edition: Edition, traced: bool) -> Result<OpenCapture, Failure> {
        let dissector = Dissector::new().with_edition(edition).traced(traced);
        let dissector = self
            .options
            .iter()
            .try_fold(dissector, |it, (key, value)| it.with_option(key, value))?;
        let dissector =
            self.servers.iter().try_fold(dissector, |it, (server, game)| match *server {
                Server::OnPort(port) => it.with_port(port, game),
                Server::At(address) => it.with_server(address, game),
            })?;
        let Some(path) = self.path() else {
            if io::stdin().is_terminal() {
                return Err(Failure::Usage("name a capture file, or pipe one in".to_owned()));
            }
            let (name, input) = ("standard input".to_owned(), Box::new(io::stdin().lock()));
            return Ok(OpenCapture { dissector, name, input, length: 0 });
        };
        let name = path.display().to_string();
        let (file, length) = open_file(path)
            .map_err(|error| Failure::Usage(format!("cannot open {name}: {error}")))?;
        Ok(OpenCapture { dissector, name, input: Box::new(file), length })
    }
}

fn open_file(path: &Path) -> io::Result<(File, u64)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        Ok((file, metadata.len()))
    }
}

impl OpenCapture {
    /// Reads it all. A bar is drawn only where no output would run into it.
    pub(crate) fn read(
        self,
        listener: &mut dyn Listener,
        prints_meanwhile: bool,
    ) -> Result<(), Failure> {
        let Self { dissector, name, mut input, length } = self;
        if length >= LONG_FILE_BYTES && !(prints_meanwhile && io::stdout().is_terminal()) {
            let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}");
            let bar = ProgressBar::new(length)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            input = Box::new(bar.with_finish(ProgressFinish::AndClear).wrap_read(input));
        }
        let outcome = dissector.read_into(input, listener);
        let is_stopped = listener.before_read().is_break();
        let summary = outcome.map_err(|error| Failure::Input(format!("{name}: {error}")))?;
        if summary.game_flows == 0 && !is_stopped {
            tell(no_game_traffic(&name, &summary));
        }
        Ok(())
    }
}

pub(crate) fn transport_name(transport: Transport) -> &'static str {
    match transport {
        Transport::Udp => "udp",
        Transport::Tcp => "tcp",
    }
}
