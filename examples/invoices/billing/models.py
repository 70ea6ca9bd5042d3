from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from .parties import Supplier


class Line(BaseModel):
    description: str
    quantity: int = Field(ge=1)
    amount: float = Field(description="For the whole line, before tax. A discount is negative.")


class Invoice(BaseModel):
    number: str
    issued: date
    supplier: Supplier
    currency: Literal["EUR", "GBP", "USD"]
    lines: list[Line]
    tax: float
    total: float = Field(description="Including tax, before any payment is taken off.")
