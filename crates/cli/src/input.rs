//! Opening and reading what the arguments name.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::protocol::Transport;
use gamewire::{Codec, Dissector, Edition, Listener, Summary};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::{Capture, Format, Layer, Server};
use crate::catalog::Catalog;
use crate::failure::{Complaints, Failure, tell};
use crate::no_game::no_game_traffic;
use crate::ports::PortWatch;
use crate::privacy::screened_fault;

/// Less is read before a bar could be seen.
const LONG_INPUT_BYTES: u64 = 4 << 20;

impl Layer {
    pub(crate) fn codec(&self, format: Format) -> Result<Codec, Failure> {
        let (Some(protocol), Some(direction)) = (&self.protocol, self.direction) else {
            return Err(Failure::Usage("give --protocol and --direction".to_owned()));
        };
        let Catalog { edition, layouts } = self.edition.catalog(format);
        let codec = Codec::new(protocol, direction)?.with_edition(edition).with_layouts(layouts);
        let codec = self.layer.iter().try_fold(codec, |codec, layer| codec.with_layer(layer))?;
        Ok(self
            .options
            .iter()
            .try_fold(codec, |codec, (key, value)| codec.with_option(key, value))?)
    }
}

pub(crate) fn dissector(
    edition: Edition,
    options: &[(String, String)],
) -> Result<Dissector, Failure> {
    let dissector = Dissector::new().with_edition(edition);
    Ok(options.iter().try_fold(dissector, |it, (key, value)| it.with_option(key, value))?)
}

pub(crate) fn with_servers(
    dissector: Dissector,
    servers: &[(Server, String)],
) -> Result<Dissector, Failure> {
    Ok(servers.iter().try_fold(dissector, |it, (server, game)| match *server {
        Server::OnPort(port) => it.with_port(port, game),
        Server::At(address) => it.with_server(address, game),
    })?)
}

/// Inputs that are ready to be read.
pub(crate) struct Inputs<'a> {
    dissector: Dissector,
    /// `None` is standard input.
    pub(crate) paths: Vec<Option<&'a Path>>,
    length: u64,
    servers: &'a [(Server, String)],
}

impl Capture {
    /// Checks every path first, so that a mistyped one is not found after minutes of reading.
    pub(crate) fn open<'a>(
        &'a self,
        paths: &'a [PathBuf],
        edition: Edition,
        traced: bool,
    ) -> Result<Inputs<'a>, Failure> {
        let dissector = dissector(edition, &self.options)?.traced(traced);
        let dissector = dissector.with_layouts(self.edition.own.all());
        let dissector =
            self.input_format.iter().try_fold(dissector, |it, name| it.with_input_format(name))?;
        let dissector = with_servers(dissector, &self.servers)?;
        let mut paths: Vec<Option<&Path>> =
            paths.iter().map(|path| Some(&**path).filter(|path| *path != "-")).collect();
        paths.resize(paths.len().max(1), None);
        if paths.contains(&None) && io::stdin().is_terminal() {
            return Err(Failure::Usage("name a capture file, or pipe one in".to_owned()));
        }
        let length_of = |path: &Path| {
            length(path).map_err(|error| {
                Failure::Usage(format!("cannot open {}: {error}", name(Some(path))))
            })
        };
        let length =
            paths.iter().flatten().map(|path| length_of(path)).sum::<Result<u64, Failure>>()?;
        Ok(Inputs { dissector, paths, length, servers: &self.servers })
    }
}

/// The length of a file that can be opened. A pipe is left closed, since its writer would notice.
fn length(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if metadata.is_file() {
        File::open(path)?;
    }
    Ok(metadata.len())
}

pub(crate) fn name(path: Option<&Path>) -> String {
    path.map_or("standard input".to_owned(), |path| {
        Escaped::bare(&path.to_string_lossy()).to_string()
    })
}

impl Inputs<'_> {
    pub(crate) fn map_dissector(self, change: impl FnOnce(Dissector) -> Dissector) -> Self {
        Self { dissector: change(self.dissector), ..self }
    }

    /// Reads them all. A bar is drawn only where no output would run into it.
    pub(crate) fn read(
        self,
        listener: &mut dyn Listener,
        prints_meanwhile: bool,
    ) -> (Summary, Result<(), Failure>) {
        let Self { dissector, paths, length, servers } = self;
        let has_bar =
            length >= LONG_INPUT_BYTES && !(prints_meanwhile && io::stdout().is_terminal());
        let bar = if has_bar { ProgressBar::new(length) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        // Each file is opened in its turn: there may be more than a process can have open.
        let inputs = paths.iter().map(|path| -> Box<dyn Read> {
            match path.map(File::open) {
                None => Box::new(io::stdin().lock()),
                Some(Ok(file)) => Box::new(bar.wrap_read(file)),
                Some(Err(error)) => Box::new(Unopened(error.kind())),
            }
        });
        let (mut complaints, mut watch) =
            (Complaints::default(), PortWatch::new(servers, listener));
        let summary = dissector.read_all(inputs, &mut watch, |index, error| {
            complaints.add(format_args!(
                "{}: {}",
                name(paths[index]),
                Escaped::bare(&screened_fault(error).to_string())
            ));
        });
        bar.finish_and_clear();
        let (is_stopped, outcome) = (watch.before_read().is_break(), complaints.finish());
        let outcome = if is_stopped { outcome } else { outcome.and(watch.check(&summary)) };
        if summary.game_flows == 0 && !is_stopped && outcome.is_ok() {
            let name = if let [only] = paths[..] { name(only) } else { "the input".to_owned() };
            tell(no_game_traffic(&name, &summary));
        }
        (summary, outcome)
    }
}

/// A file that has gone since it was checked.
struct Unopened(io::ErrorKind);

impl Read for Unopened {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.into())
    }
}

pub(crate) fn transport_name(transport: Transport) -> &'static str {
    match transport {
        Transport::Udp => "udp",
        Transport::Tcp => "tcp",
    }
}
