"""Serves get_cars on version 1 of Python's mcp package, with its logs off."""

import argparse

import httpx
from mcp.server.fastmcp import FastMCP
from pydantic import BaseModel


class Car(BaseModel):
    """A car as QAuto sends it."""

    id: int
    carBrandId: int
    carModelId: int
    initialMileage: int
    updatedMileageAt: str
    carCreatedAt: str
    mileage: int
    brand: str
    model: str
    logo: str


class Cars(BaseModel):
    """QAuto's reply to GET /cars, and the tool's result."""

    status: str
    data: list[Car]


def main() -> None:
    """Serve on stdio, or on HTTP if an address is given."""
    parser = argparse.ArgumentParser()
    parser.add_argument("-backend", required=True, help="QAuto's base URL")
    parser.add_argument("-listen", default="", help="serve HTTP at this address")
    flags = parser.parse_args()

    qauto = httpx.AsyncClient(base_url=flags.backend, cookies={"sid": "peer"})
    server = FastMCP(
        "python", stateless_http=True, json_response=True, log_level="WARNING"
    )

    @server.tool()
    async def get_cars() -> Cars:
        """List the cars in the user's garage."""
        response = await qauto.get("/cars")
        return Cars.model_validate_json(response.raise_for_status().content)

    if flags.listen:
        host, port = flags.listen.split(":")
        server.settings.host, server.settings.port = host, int(port)
    server.run("streamable-http" if flags.listen else "stdio")


if __name__ == "__main__":
    main()
